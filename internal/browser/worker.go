package browser

import "github.com/org/autoqa/internal/browser/cdp"

// worker is a script that runs beside the pages, and whose requests are reported on a channel of its own.
type worker struct {
	*traffic
	sessionID string
}

// startWorker follows a worker that is waiting to start. The caller resumes it.
func (tr *traffic) startWorker(e attachment) *cdp.Channel {
	tr.profile.traces.doubt = "it started a worker"
	ofTraffic := func(w worker) *traffic { return w.traffic }
	channel := listen(tr.profile.instance, e.SessionID, worker{tr, e.SessionID},
		lift(trafficEvents, ofTraffic), lift(workerEvents(), ofTraffic), events[worker]{"Network.requestWillBeSent": on(worker.claim)})
	watchTraffic(channel)
	tr.guardSockets(channel, "Runtime.evaluate", "expression")
	return channel
}

func (w worker) claim(e struct{ RequestID string }) {
	if r := w.profile.open[e.RequestID]; r != nil {
		r.worker = w.sessionID
	}
}

// workerEvents are about the workers that a tab, or another worker, starts.
func workerEvents() events[*traffic] {
	return events[*traffic]{
		"Target.attachedToTarget":   on(func(tr *traffic, e attachment) { resume(tr.startWorker(e)) }),
		"Target.detachedFromTarget": on(func(tr *traffic, e attachment) { tr.profile.instance.detached(e) }),
	}
}

// addBackgroundWorker follows a service worker or a shared worker, which belongs to no one tab.
func (p *profile) addBackgroundWorker(e attachment) {
	tr := newTraffic(p, nil)
	tr.channel = tr.startWorker(e)
	tr.intercept()
	resume(tr.channel)
}

// removeWorker ends the requests of a worker that has stopped, which the browser leaves open.
func (p *profile) removeWorker(sessionID string) {
	for _, r := range p.open {
		if r.worker == sessionID {
			p.end(r, "", true)
		}
	}
}
