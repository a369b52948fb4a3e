// Package cdp carries Chrome DevTools Protocol messages over a pair of pipes.
package cdp

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"sync"
)

// Params are the named arguments of a command.
type Params map[string]any

// Handler receives the events of one channel, in order and before any reply that followed them.
// It may send commands but must not wait for one, because it runs on the goroutine that reads.
type Handler func(method string, params json.RawMessage)

// Error is the browser's refusal of a command.
type Error struct {
	Method  string `json:"-"`
	Message string `json:"message"`
}

func (e *Error) Error() string { return e.Method + ": " + e.Message }

// Conn is a connection to one browser. It is safe for concurrent use.
type Conn struct {
	mu       sync.Mutex
	lastID   int64
	pending  map[int64]*Reply
	channels map[string]*Channel
	outbox   []byte
	posted   chan struct{}
	err      error
}

// New returns a connection that carries nothing until Serve is called.
func New() *Conn {
	return &Conn{pending: map[int64]*Reply{}, channels: map[string]*Channel{}, posted: make(chan struct{}, 1)}
}

// Serve carries messages until r ends, and then fails every command, present and future, with lost.
func (c *Conn) Serve(r io.Reader, w io.Writer, lost error) {
	done := make(chan struct{})
	defer close(done)
	go c.write(w, done)
	for in := bufio.NewReaderSize(r, 1<<16); ; {
		data, err := in.ReadBytes(0)
		if err != nil {
			break
		}
		c.dispatch(data[:len(data)-1])
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.err = lost
	for id := range c.pending {
		c.finish(id, nil, lost)
	}
}

// write empties the outbox, so that no sender waits on a browser that has stopped reading.
func (c *Conn) write(w io.Writer, done <-chan struct{}) {
	for {
		select {
		case <-done:
			return
		case <-c.posted:
		}
		c.mu.Lock()
		data := c.outbox
		c.outbox = nil
		c.mu.Unlock()
		if _, err := w.Write(data); err != nil {
			return
		}
	}
}

func (c *Conn) dispatch(data []byte) {
	var m struct {
		ID                int64
		SessionID, Method string
		Params, Result    json.RawMessage
		Error             *Error
	}
	if json.Unmarshal(data, &m) != nil {
		return
	}
	c.mu.Lock()
	channel := c.channels[m.SessionID]
	if reply := c.pending[m.ID]; reply != nil && m.Error != nil {
		m.Error.Method = reply.method
		c.finish(m.ID, nil, m.Error)
	} else if reply != nil {
		c.finish(m.ID, m.Result, nil)
	}
	c.mu.Unlock()
	if m.Method != "" && channel != nil {
		channel.handle(m.Method, m.Params)
	}
}

func (c *Conn) finish(id int64, result json.RawMessage, err error) {
	reply := c.pending[id]
	delete(c.pending, id)
	reply.result, reply.err = result, err
	close(reply.done)
}

// Channel is the line to one target: the browser itself, a tab or a worker.
type Channel struct {
	conn   *Conn
	id     string
	handle Handler
	err    error
}

// Open returns the channel of a protocol session. The browser's own has the id "".
func (c *Conn) Open(id string, handle Handler) *Channel {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.channels[id] = &Channel{conn: c, id: id, handle: handle}
	return c.channels[id]
}

// Drop ends a channel whose target is gone, and fails its commands with err. The browser never answers them.
func (c *Conn) Drop(id string, err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	channel := c.channels[id]
	if channel == nil {
		return
	}
	channel.err = err
	delete(c.channels, id)
	for id, reply := range c.pending {
		if reply.channel == channel {
			c.finish(id, nil, err)
		}
	}
}

// Send queues a command and returns at once. Commands reach the browser in the order sent.
func (ch *Channel) Send(method string, params Params) *Reply {
	c := ch.conn
	c.mu.Lock()
	defer c.mu.Unlock()
	c.lastID++
	reply := &Reply{channel: ch, method: method, done: make(chan struct{})}
	c.pending[c.lastID] = reply
	data, err := json.Marshal(struct {
		ID        int64  `json:"id"`
		SessionID string `json:"sessionId,omitempty"`
		Method    string `json:"method"`
		Params    Params `json:"params,omitempty"`
	}{c.lastID, ch.id, method, params})
	if err = cmp.Or(c.err, ch.err, err); err != nil {
		c.finish(c.lastID, nil, err)
		return reply
	}
	c.outbox = append(append(c.outbox, data...), 0)
	select {
	case c.posted <- struct{}{}:
	default:
	}
	return reply
}

// Reply is the answer to a command, which may not have come yet.
type Reply struct {
	channel *Channel
	method  string
	done    chan struct{}
	result  json.RawMessage
	err     error
}

// Done is closed once the answer is there.
func (r *Reply) Done() <-chan struct{} { return r.done }

// Wait decodes the answer into result, unless that is nil.
func (r *Reply) Wait(ctx context.Context, result any) error {
	select {
	case <-r.done:
	case <-ctx.Done():
		return fmt.Errorf("the browser did not answer %s: %w", r.method, ctx.Err())
	}
	if r.err != nil || result == nil {
		return r.err
	}
	return json.Unmarshal(r.result, result)
}

// WaitAll waits for each reply, and returns the first error.
func WaitAll(ctx context.Context, replies ...*Reply) error {
	for _, reply := range replies {
		if err := reply.Wait(ctx, nil); err != nil {
			return err
		}
	}
	return nil
}
