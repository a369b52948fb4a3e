package hubtest

import (
	"fmt"
	"net/http"
	"time"
	"unicode/utf8"
)

// Comment is a comment on the pull request or issue with that Number.
type Comment struct {
	ID        int
	Number    int
	Author    string
	Body      string
	Reactions []string
	created   time.Time
	given     []object
}

// Say adds a comment.
func (h *Hub) Say(number int, author, body string) *Comment {
	comment := &Comment{ID: len(h.Comments) + 1, Number: number, Author: author, Body: body, created: h.tick()}
	h.Comments = append(h.Comments, comment)
	return comment
}

// OwnComments are the texts that the token's holder has posted.
func (h *Hub) OwnComments() (bodies []string) {
	for _, comment := range h.Comments {
		if comment.Author == h.Login {
			bodies = append(bodies, comment.Body)
		}
	}
	return bodies
}

// JSON is the comment as the API and events show it.
func (c *Comment) JSON() map[string]any {
	return object{"id": c.ID, "body": c.Body, "created_at": c.created, "html_url": fmt.Sprintf("#issuecomment-%d", c.ID), "user": object{"login": c.Author}}
}

func (h *Hub) serveComments() {
	const write = "pull-requests: write"
	h.route("GET /issues/{number}/comments", "pull-requests: read", func(c call) (int, any) {
		var thread []object
		for _, comment := range h.Comments {
			if comment.Number == c.number("number") {
				thread = append(thread, comment.JSON())
			}
		}
		return http.StatusOK, c.page(thread)
	})
	h.route("POST /issues/{number}/comments", write, withBody(func(c call, body string) (int, any) {
		return http.StatusCreated, h.Say(c.number("number"), h.Login, body).JSON()
	}))
	h.route("PATCH /issues/comments/{id}", write, withBody(func(c call, body string) (int, any) {
		comment := h.Comments[c.number("id")-1]
		comment.Body = body
		return http.StatusOK, comment.JSON()
	}))
	h.route("POST /issues/comments/{id}/reactions", write, func(c call) (int, any) {
		comment := h.Comments[c.number("id")-1]
		comment.Reactions = append(comment.Reactions, sent[struct{ Content string }](c.Request).Content)
		return http.StatusCreated, object{"id": 1}
	})
}

func withBody(answer func(c call, body string) (int, any)) func(call) (int, any) {
	return func(c call) (int, any) {
		body := sent[Comment](c.Request).Body
		if utf8.RuneCountInString(body) > 65536 {
			return invalid("Body is too long (maximum is 65536 characters)")
		}
		return answer(c, body)
	}
}
