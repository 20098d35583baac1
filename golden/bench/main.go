// Bench measures Datum beside its peers and prints one Markdown table.
//
// The rows are listed in rows.go, and docs/performance.md gives the method.
// It exits 1 if a run fails or leaves a wrong result. A missed target is only
// shown, since times depend on the machine.
package main

import (
	"flag"
	"fmt"
	"os"
	"regexp"
	"slices"
	"time"
)

const exitUsage = 64

func main() {
	pattern := flag.String("rows", "", "measure only the rows whose name matches this `regexp`")
	runs := flag.Int("runs", 9, "the most measured runs of each contender")
	patience := flag.Duration("patience", 3*time.Second, "stop repeating a contender after this long, or five times that before its third run")
	list := flag.Bool("list", false, "print the names of the rows and stop")
	flag.Parse()

	rows, err := pickRows(*pattern)
	switch {
	case err != nil:
		exit(exitUsage, err)
	case *runs < 1 || *patience < 0 || flag.NArg() > 0:
		flag.Usage()
		os.Exit(exitUsage)
	case *list:
		for _, r := range rows {
			fmt.Println(r.name)
		}
	default:
		if err := bench(rows, effort{*runs, *patience}); err != nil {
			exit(1, err)
		}
	}
}

func exit(code int, err error) {
	fmt.Fprintln(os.Stderr, "bench:", err)
	os.Exit(code)
}

func pickRows(pattern string) ([]row, error) {
	wanted, err := regexp.Compile(pattern)
	if err != nil {
		return nil, fmt.Errorf("-rows: %w", err)
	}
	rows := slices.DeleteFunc(allRows(), func(r row) bool { return !wanted.MatchString(r.name) })
	if len(rows) == 0 {
		return nil, fmt.Errorf("no row matches %q; -list names them", pattern)
	}
	return rows, nil
}

// bench goes on after a row fails, so that one fault does not cost a long run.
func bench(rows []row, e effort) error {
	var setting string
	if err := inScope(func(s *scope) { setting = describeSetting(s) }); err != nil {
		return err
	}
	fmt.Printf("%s\nMedian (lowest to highest) of interleaved runs. Runs counts Datum's, then the other's.\n\n", setting)
	writeHead(os.Stdout)
	start, failed := time.Now(), 0
	for _, r := range rows {
		if err := inScope(func(s *scope) { r.measure(s, e).write(os.Stdout) }); err != nil {
			writeLine(os.Stdout, r.name, "FAILED")
			fmt.Fprintf(os.Stderr, "%s failed: %v\n", r.name, err)
			failed++
		}
	}
	fmt.Printf("\nMeasured in %v.\n", time.Since(start).Round(time.Second))
	if failed > 0 {
		return fmt.Errorf("%d of %d rows failed", failed, len(rows))
	}
	return nil
}
