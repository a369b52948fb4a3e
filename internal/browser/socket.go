package browser

import (
	_ "embed"
	"fmt"
	"time"

	"github.com/org/autoqa/internal/browser/cdp"
)

// SocketMessage is the Type of the Request that stands for a message which was held back.
const SocketMessage = "WebSocket"

const heldBinding = "__autoqaHeld"

//go:embed socket.js
var holdMessages string

// guardSockets has a target that is waiting to start hold back its messages. The method is the one that runs a script there first.
func (tr *traffic) guardSockets(target *cdp.Channel, method, parameter string) {
	if !tr.profile.session.options.MuteSockets {
		return
	}
	target.Send("Runtime.enable", nil)
	target.Send("Runtime.addBinding", cdp.Params{"name": heldBinding})
	target.Send(method, cdp.Params{parameter: fmt.Sprintf("(%s)(%q)", holdMessages, heldBinding), "runImmediately": true})
}

func (tr *traffic) held(e struct{ Name, Payload string }) {
	if e.Name == heldBinding {
		s, now := tr.profile.session, time.Now()
		message := Request{Method: "SEND", URL: e.Payload, Type: SocketMessage, Failure: RefusedWrite, Started: now, Ended: now}
		s.requests = appendBounded(s.requests, &request{Request: message})
	}
}
