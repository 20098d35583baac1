// Package minified tests what is particular to minified scripts. That they
// behave as plain ones do is shown by the minified platforms of every suite.
package minified
