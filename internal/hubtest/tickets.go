package hubtest

import (
	"cmp"
	"net/http"
	"slices"
	"unicode/utf8"
)

// firstTicket keeps the numbers of issues clear of those of pull requests.
const firstTicket = 501

// Ticket is an issue.
type Ticket struct {
	Title, Body, Author string
	Labels              []string
	// State is "open" or "closed", and Reason why it was closed.
	State, Reason string
}

func (t *Ticket) json(i int) object {
	return object{"number": firstTicket + i, "title": t.Title, "body": t.Body, "state": t.State, "state_reason": t.Reason, "user": object{"login": t.Author}}
}

func (h *Hub) serveTickets() {
	h.route("GET ", "metadata: read", func(call) (int, any) { return http.StatusOK, object{"private": h.Private} })
	h.route("GET /issues", "issues: read", func(c call) (int, any) {
		var listed []object
		state := cmp.Or(c.URL.Query().Get("state"), "open")
		for i, ticket := range h.Tickets {
			if slices.Contains(ticket.Labels, c.URL.Query().Get("labels")) && (state == "all" || state == ticket.State) {
				listed = append(listed, ticket.json(i))
			}
		}
		return http.StatusOK, c.page(listed)
	})
	h.route("POST /issues", "issues: write", func(c call) (int, any) {
		ticket := sent[Ticket](c.Request)
		if ticket.Title == "" || utf8.RuneCountInString(ticket.Title) > 256 || utf8.RuneCountInString(ticket.Body) > 65536 {
			return invalid("The title or the body has a bad length")
		}
		ticket.State, ticket.Author = "open", h.Login
		h.Tickets = append(h.Tickets, &ticket)
		return http.StatusCreated, ticket.json(len(h.Tickets) - 1)
	})
	h.route("PATCH /issues/{number}", "issues: write", func(c call) (int, any) {
		i, change := c.number("number")-firstTicket, sent[Ticket](c.Request)
		ticket := h.Tickets[i]
		if ticket.Body = cmp.Or(change.Body, ticket.Body); change.State != "" {
			ticket.State, ticket.Reason = change.State, map[string]string{"closed": "completed", "open": "reopened"}[change.State]
		}
		return http.StatusOK, ticket.json(i)
	})
}
