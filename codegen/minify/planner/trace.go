package planner

import (
	"fmt"

	"datum/codegen/awk"
)

// trace runs the program on sets of values instead of values, again and again,
// until no set grows. What it has not reached by then, no real run can.
//
// A variable has one set for the whole run, whatever the order of assignments.
// A function is traced anew for each type and each set of arguments, which is
// what tells has("uid") from has("home").
type trace struct {
	*program
	globals map[string]*values // for an array, its elements
	filled  map[string]bool    // the global arrays that may have an element
	frames  map[string]*frame
	seen    map[*awk.Node]*sighting // in the last round
	round   int
	grew    bool
}

// sighting is what a node did, over all the calls that reached it.
type sighting struct {
	values    values
	hasEffect bool
}

// frame is one way of calling a function.
type frame struct {
	*trace
	function  *awk.Function
	typeName  string
	passed    int // how many parameters the caller gave
	locals    map[string]*values
	pinned    map[string]values // variables whose value is known at this moment
	result    values
	effects   int  // counts what was done, to tell whether a node did anything
	leaks     bool // whether any of that outlasts the call
	lastRound int
}

func (p *program) trace() *trace {
	t := &trace{program: p, globals: map[string]*values{}, filled: map[string]bool{}, frames: map[string]*frame{}}
	for t.grew = true; t.grew; {
		t.grew, t.seen = false, map[*awk.Node]*sighting{}
		t.round++
		t.enter(p.byName[awk.Begin], anyType, nil)
	}
	return t
}

func (t *trace) enter(function *awk.Function, typeName string, args []values) *frame {
	if t.reselects[function.Name] || function.Name == restorer {
		typeName = anyType
	}
	key := fmt.Sprintf("%s %s %#v", function.Name, typeName, args)
	f := t.frames[key]
	if f == nil {
		f = &frame{trace: t, function: function, typeName: typeName, passed: len(args), locals: map[string]*values{}}
		for i, arg := range args {
			f.locals[function.Params[i]] = &arg
		}
		for _, local := range function.Params[len(args):] {
			if isSetFirst(function.Body, local) {
				f.locals[local] = &values{}
			}
		}
		t.frames[key] = f
	}
	if f.lastRound != t.round {
		f.lastRound = t.round
		if f.run(function.Body) {
			t.widen(&f.result, noResult)
		}
	}
	return f
}

func (t *trace) widen(set *values, more values) {
	if set.add(more) {
		t.grew = true
	}
}

func (t *trace) raise(flag *bool) {
	if !*flag {
		*flag, t.grew = true, true
	}
}

func (t *trace) see(n *awk.Node) *sighting {
	if t.seen[n] == nil {
		t.seen[n] = &sighting{}
	}
	return t.seen[n]
}

// run traces a statement, and reports whether the next one may be reached.
func (f *frame) run(n *awk.Node) (goesOn bool) {
	f.see(n)
	switch n.Kind {
	case awk.Block:
		for _, statement := range n.Args {
			if !f.run(statement) {
				return false
			}
		}
	case awk.If:
		return f.runIf(n)
	case awk.For:
		if f.entersLoop(n) && f.mayRepeat(n.Args[1]) {
			f.run(n.Args[3])
			f.evaluate(n.Args[2])
		}
	case awk.ForIn:
		if f.mayBeFilled(n.Args[1].Text) {
			f.store(n.Args[0], unknown)
			f.run(n.Args[2])
		}
	case awk.Return:
		result := noResult
		if returnsValue(n) {
			result = f.evaluate(n.Args[0])
		}
		f.widen(&f.result, result)
		return false
	case awk.Jump:
		return false
	default:
		f.evaluate(n)
	}
	return n.Kind != awk.Exit
}

func (f *frame) runIf(n *awk.Node) (goesOn bool) {
	condition := f.evaluate(n.Args[0])
	if condition.mayHold() {
		outer := f.typeName
		if inner, isKnown := f.typeInside(n); isKnown {
			f.typeName = inner
		}
		goesOn = f.run(n.Args[1])
		f.typeName = outer
	}
	return condition.mayFail() && f.run(n.Args[2]) || goesOn
}

// entersLoop tests the condition once with the counter at its first value,
// which shows when a loop is over a list that is always empty.
func (f *frame) entersLoop(loop *awk.Node) bool {
	start, condition := loop.Args[0], loop.Args[1]
	first := f.evaluate(start)
	if !start.Is(awk.Assign, "=") || start.Args[0].Kind != awk.Variable || !f.isPure(condition) {
		return true
	}
	f.pinned = map[string]values{start.Args[0].Text: first}
	defer clear(f.pinned)
	return f.mayRepeat(condition)
}

func (f *frame) mayRepeat(condition *awk.Node) bool {
	return condition.Kind == awk.None || f.evaluate(condition).mayHold()
}
