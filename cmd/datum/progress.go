package main

import (
	"fmt"
	"io"
	"sync"
	"time"
)

// progress is a counter on one line of a terminal. A short run shows none.
type progress struct {
	lock     sync.Mutex
	terminal io.Writer
	label    string
	due      time.Time
	isShown  bool
}

func (s *session) progress(label string) *progress {
	p := &progress{label: label, due: time.Now().Add(300 * time.Millisecond)}
	if isTerminal(s.stderr) {
		p.terminal = s.stderr
	}
	return p
}

func (p *progress) show(done, total int) {
	p.lock.Lock()
	defer p.lock.Unlock()
	if p.terminal != nil && total > 1 && time.Now().After(p.due) {
		fmt.Fprintf(p.terminal, "\r%s: %d of %d", p.label, done, total)
		p.due, p.isShown = time.Now().Add(100*time.Millisecond), true
	}
}

func (p *progress) clear() {
	if p.isShown {
		fmt.Fprint(p.terminal, "\r\x1b[K")
	}
}
