package step

import (
	"context"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"time"

	"github.com/org/autoqa/internal/english"
	"github.com/org/autoqa/internal/result"
	"github.com/org/autoqa/internal/spec"
)

// action is an operation in hand, with the element that it is for.
type action struct {
	// op is as the spec will keep it. A performer may change it to what was really done.
	op spec.Op
	finding
}

// acted is the state of things when the last action began.
type acted struct {
	at                   time.Time
	url, frame           string
	documents, downloads int
	requests             int
	// alert is the message of an alert that the action brought up.
	alert string
	// answered is set from the answer to a prompt until the step that accepts it.
	answered bool
	// early are the fields that were filled while the page's script was still on its way.
	early []*action
}

type performer func(*Runner, context.Context, *action) error

// performers has one function for each action, and intents one for each word that stands for several.
// They are filled in init, because those functions come back here.
var performers, intents map[spec.Word]performer

// standalone has the actions and checks that do all their own waiting, judging
// and recording, and are not tried ahead of time. Each adds itself from its own file.
var standalone = map[spec.Word]performer{}

func init() {
	performers = map[spec.Word]performer{
		spec.OpenMailLink: (*Runner).openMailLink, spec.ReopenMailLink: (*Runner).openMailLink,
		spec.Goto: (*Runner).goTo, spec.Reload: (*Runner).traverse, spec.Back: (*Runner).traverse, spec.Forward: (*Runner).traverse,
		spec.Viewport: (*Runner).resize, spec.Device: (*Runner).resize, spec.FreshSession: (*Runner).freshSession,
		spec.CloseTab: (*Runner).changeTab, spec.SwitchTab: (*Runner).changeTab, spec.Pause: (*Runner).pause, spec.Settle: (*Runner).pause,
		spec.Click: (*Runner).click, spec.DoubleClick: (*Runner).click, spec.RightClick: (*Runner).click, spec.Hover: (*Runner).hover,
		spec.Tick: (*Runner).tick, spec.Untick: (*Runner).tick, spec.Toggle: (*Runner).tick, spec.Expand: (*Runner).expand, spec.Collapse: (*Runner).expand,
		spec.Drag: (*Runner).drag, spec.DragAbove: (*Runner).drag, spec.DragBelow: (*Runner).drag, spec.ScrollTo: (*Runner).scroll, spec.Scroll: (*Runner).scroll,
		spec.Fill: (*Runner).setValue, spec.Append: (*Runner).setValue, spec.Select: (*Runner).setValue,
		spec.Focus: (*Runner).focus, spec.Press: (*Runner).press, english.PressOrMiss: (*Runner).press, spec.Upload: (*Runner).upload, spec.Remember: (*Runner).remember,
		spec.AcceptDialog: (*Runner).answerDialog, spec.DismissDialog: (*Runner).answerDialog, spec.AnswerDialog: (*Runner).answerDialog,
	}
	intents = map[spec.Word]performer{
		english.LogIn: (*Runner).logIn, english.LogInRefused: (*Runner).logIn, english.LogOut: (*Runner).logOut, english.Visit: (*Runner).visit,
		english.Deed: (*Runner).deed, english.Begin: (*Runner).openForm, english.Submit: (*Runner).submit, english.Search: (*Runner).search, english.FillRequired: (*Runner).fillRequired,
	}
}

// perform does an action, waits for what it starts, and records it.
func (r *Runner) perform(ctx context.Context, o *option) error {
	if intent := intents[o.Op.Word]; intent != nil {
		return intent(r, ctx, &action{op: o.Op})
	}
	a := &action{op: r.stored(o), finding: o.finding}
	if len(a.op.Targets) > 1 {
		a.op.Targets[1] = o.Op.Targets[1]
	}
	r.memory.note(a.op)
	r.turn.subject = o.finding
	err := performers[a.op.Word](r, ctx, a)
	if err == nil {
		err = r.settle(ctx, toAct)
	}
	if err == nil && !slices.Contains(passiveWords, a.op.Word) {
		err = r.judgePage()
	}
	if a.op.Word == spec.Click || a.op.Word == spec.Press {
		r.endLogInIfThrough(ctx)
	}
	if r.turn.lenient && (hasCause(err, result.ActionRefused) || hasCause(err, result.PageRefused)) {
		r.turn.report.Remarks, err = append(r.turn.report.Remarks, "The app refused: "+err.Error()+"."), nil
	}
	if err == nil {
		r.record(a.op)
	}
	return err
}

// begin is the last thing before an action touches the page.
func (r *Runner) begin(ctx context.Context, frame string) error {
	r.noteForHindsight(ctx)
	r.lookForPrivate(ctx)
	if r.turn.stored == nil {
		r.learn(ctx, false)
	}
	if err := r.foresee(ctx); err != nil {
		return err
	}
	r.settled = 0
	r.acted = acted{
		at: time.Now(), url: r.session.URL(), frame: frame, early: r.acted.early,
		documents: r.session.Documents(), downloads: len(r.session.Downloads()), requests: len(r.session.Requests()),
	}
	for _, f := range r.session.Frames() {
		if f.Parent == "" || f.ID == frame {
			if err := r.call(ctx, f.ID, "begin", nil, r.awaitedOn(f.Origin)); err != nil {
				return err
			}
		}
	}
	return nil
}

// actedFrame is the frame of the last action if it is still there, or else the main one.
func (r *Runner) actedFrame() string {
	if r.originOf(r.acted.frame) == "" {
		return ""
	}
	return r.acted.frame
}

// awaitedOn is what a frame should look out for. Another site is not told, since that may hold secrets.
func (r *Runner) awaitedOn(origin string) map[string]query {
	if !r.trusts(origin) {
		return nil
	}
	return r.proofs.awaited
}

// judgePage fails an action that opened a page which answers with an error. What a form's post answers is for the checks.
func (r *Runner) judgePage() error {
	if r.session.Documents() == r.acted.documents {
		return nil
	}
	address := publicURL(r.session.URL())
	if cause := r.session.Unreachable(); cause != "" {
		if r.trusts(r.session.URL()) {
			return fmt.Errorf("%s could not be reached: %s", address, cause)
		}
		return failed(result.PageRefused, "%s could not be reached: %s", address, cause)
	}
	status := r.session.Status()
	requests := r.session.Requests()
	for _, request := range requests[min(r.acted.requests, len(requests)):] {
		if request.Type == "Document" && request.Method != http.MethodGet {
			return nil
		}
	}
	if status < 400 || r.expectsRefusal() {
		return nil
	}
	answer := fmt.Sprintf("%d %s", status, http.StatusText(status))
	return failed(result.PageRefused, "%s answered %s", address, answer).comparing("the page to load", answer)
}

var refusals = regexp.MustCompile(`(?i)\b(40\d|41\d|50\d|not found|forbidden|denied|unauthori[sz]ed|not allowed|permission|error|invalid|incorrect|wrong|failed|not exist|no such|unknown|no access|locked)\b`)

// expectsRefusal reports whether the next check looks for an error.
func (r *Runner) expectsRefusal() bool {
	expects := false
	leadingChecks(r.coming(), map[*english.Node]bool{}, func(choice english.Choice) { expects = expects || LooksForRefusal(choice.Op) })
	return expects
}

// state is what an element holds and what state it is in.
type state struct {
	Gone   bool     `json:"gone"`
	Values []string `json:"values"`
	Typed  string   `json:"typed"`
	Type   string   `json:"type"`
	Name   string   `json:"name"`
	Most   int      `json:"most"`
	// Passwords counts the password fields on the page.
	Passwords int `json:"passwords"`
	// Least is a value that the field's bounds allow, if it has any.
	Least    string   `json:"least"`
	Checked  bool     `json:"checked"`
	Expanded *bool    `json:"expanded"`
	Readonly bool     `json:"readonly"`
	Options  []string `json:"options"`
	// Picks is set where typing only narrows a list of options.
	Picks bool `json:"picks"`
}

// inspect reads an element as it is now. One whose page has moved on is gone.
func (r *Runner) inspect(ctx context.Context, f finding) (state, error) {
	var s state
	err := r.call(ctx, f.frame, "inspect", &s, f.Handle)
	if interrupted(err) {
		return state{Gone: true}, nil
	}
	return s, err
}

// confirmed waits until an action's element is as the action meant it to be, and returns it as last seen.
// An element that the page has replaced is found again; one that it has taken away was acted on.
func (r *Runner) confirmed(ctx context.Context, a *action, took func(state) bool) (s state, ok bool, err error) {
	err = r.persist(ctx, time.Second, func() (bool, error) {
		if err := r.settle(ctx, toAct); err != nil || r.session.Dialog() != nil || r.session.Documents() != r.acted.documents {
			ok = true
			return true, err
		}
		var err error
		if s, err = r.inspect(ctx, a.finding); s.Gone && a.op.Target().Index == 0 {
			s, err = r.inspectAnew(ctx, a)
		}
		ok = s.Gone || took(s)
		return ok, err
	})
	return s, ok, err
}

func (r *Runner) inspectAnew(ctx context.Context, a *action) (state, error) {
	again, err := r.glance(ctx, toAct, spec.Click.New(a.op.Target()))
	if again == nil || again.Handle == 0 {
		return state{Gone: true}, err
	}
	a.finding = again.finding
	return r.inspect(ctx, a.finding)
}

func (r *Runner) remember(_ context.Context, a *action) error {
	name := string(a.op.Value())
	r.values.Remember(name, a.Seen)
	r.memory.entered = append(r.memory.entered, entered{name, r.turn.index, spec.Remembered.Ref(name)})
	return nil
}

func (r *Runner) pause(ctx context.Context, a *action) error {
	if err := await(ctx, nil, time.Duration(a.op.Number())*time.Millisecond); err != nil {
		return err
	}
	r.settled = 0
	return r.settle(ctx, toDoubt)
}
