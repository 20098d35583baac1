// Package adoption tests the way in: installing Datum, starting a fleet,
// setting up an editor and a shell, and importing a host that exists already.
package adoption
