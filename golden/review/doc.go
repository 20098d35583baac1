// Package review tests what a pull request's reviewer sees: findings in every
// format, the effect of a change, and the CI set-ups in the manual. Each format
// is read back by a parser that is not ours.
package review
