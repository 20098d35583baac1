// Package must is for steps that fail only through a mistake in Datum itself,
// such as parsing what is embedded. Nothing that a user gives may make it panic.
package must

// Do panics on an error.
func Do(err error) {
	if err != nil {
		panic(err)
	}
}

// Get returns the value, or panics on an error.
func Get[T any](value T, err error) T {
	Do(err)
	return value
}
