package policies

import (
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/rego"
	"github.com/open-policy-agent/opa/v1/storage/inmem"
	"github.com/open-policy-agent/opa/v1/tester"
	"github.com/open-policy-agent/opa/v1/types"

	"datum/schema"
)

// Examples loads manifests for tests to use as `input`.
type Examples interface {
	// Manifest reads a file or folder on its own.
	Manifest(path string) (any, error)
	// Host reads one host of the fleet that a path is in.
	Host(path, name string) (any, error)
	// Fleet reads what the fleet-wide rules get.
	Fleet(path string) (any, error)
}

// TestResult is the outcome of one test rule.
type TestResult struct {
	Name string
	Pos  schema.Pos
	// Failure is empty if the test passed.
	Failure string
	Printed string
}

// Test runs a folder's test_ rules under the limits that its policies run under.
func Test(ctx context.Context, folder Folder, examples Examples) ([]TestResult, []schema.Finding) {
	modules, data, findings := folder.parse(folder.Modules)
	if len(findings) > 0 {
		return nil, findings
	}
	loaders := []*tester.Builtin{
		exampleLoader("datum.manifest", 1, func(args []string) (any, error) { return examples.Manifest(args[0]) }),
		exampleLoader("datum.host", 2, func(args []string) (any, error) { return examples.Host(args[0], args[1]) }),
		exampleLoader("datum.fleet", 1, func(args []string) (any, error) { return examples.Fleet(args[0]) }),
	}
	allowed := *capabilities()
	for _, loader := range loaders {
		allowed.Builtins = append(slices.Clip(allowed.Builtins), loader.Decl)
	}
	outcomes, err := tester.NewRunner().SetCompiler(newCompiler(&allowed, data)).SetStore(inmem.NewFromObject(data)).
		SetModules(modules).AddCustomBuiltins(loaders).CapturePrintOutput(true).RaiseBuiltinErrors(true).
		EnableTracing(true).SetTimeout(timeLimit).RunTests(ctx, nil)
	if err != nil {
		return nil, folder.failures(err)
	}
	var results []TestResult
	for outcome := range outcomes {
		results = append(results, TestResult{
			Name: strings.TrimPrefix(outcome.Package, "data.") + "." + outcome.Name,
			Pos:  posOf(outcome.Location), Failure: failureOf(outcome), Printed: string(outcome.Output),
		})
	}
	if len(results) == 0 {
		return nil, folder.failures(errors.New("there is no test_ rule to run"))
	}
	slices.SortStableFunc(results, func(a, b TestResult) int { return a.Pos.Compare(b.Pos) })
	return results, nil
}

func failureOf(outcome *tester.Result) string {
	switch {
	case outcome.Error != nil:
		return outcome.Error.Error()
	case outcome.Skip:
		return "it is marked todo_"
	case outcome.Pass():
		return ""
	}
	for _, event := range slices.Backward(outcome.Trace) {
		if at := event.Location; event.Op == "Fail" && at != nil && at.File == outcome.Location.File {
			return fmt.Sprintf("line %d does not hold", at.Row)
		}
	}
	return "it does not hold"
}

// exampleLoader declares a function of strings, the first of which is a path
// from the file that calls it.
func exampleLoader(name string, arity int, load func(args []string) (any, error)) *tester.Builtin {
	signature := types.NewFunction(slices.Repeat([]types.Type{types.S}, arity), types.A)
	call := func(context rego.BuiltinContext, terms []*ast.Term) (*ast.Term, error) {
		args := make([]string, arity)
		for i := range args {
			text, _ := terms[i].Value.(ast.String)
			args[i] = string(text)
		}
		args[0] = path.Join(path.Dir(context.Location.File), args[0])
		example, err := load(args)
		if err != nil {
			return nil, rego.NewHaltError(err)
		}
		return toTerm(example), nil
	}
	return &tester.Builtin{
		Decl: &ast.Builtin{Name: name, Decl: signature},
		Func: rego.FunctionDyn(&rego.Function{Name: name, Decl: signature, Memoize: true}, call),
	}
}
