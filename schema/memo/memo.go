// Package memo lets the hosts of a fleet share work that they have in common.
package memo

import (
	"iter"
	"sync"
)

// Table holds a value for each key. The zero Table is ready, and safe for concurrent use.
type Table[K comparable, V any] struct{ cells sync.Map }

type cell[V any] struct {
	once  sync.Once
	value V
}

// Get returns the value for a key, and calls create only the first time.
func (t *Table[K, V]) Get(key K, create func() V) V {
	stored, known := t.cells.Load(key)
	if !known {
		stored, _ = t.cells.LoadOrStore(key, new(cell[V]))
	}
	c := stored.(*cell[V])
	c.once.Do(func() { c.value = create() })
	return c.value
}

// Keys gives the keys that have been asked for, in no order.
func (t *Table[K, V]) Keys() iter.Seq[K] {
	return func(yield func(K) bool) { t.cells.Range(func(key, _ any) bool { return yield(key.(K)) }) }
}
