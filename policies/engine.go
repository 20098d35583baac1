// Package policies judges manifests with OPA: the built-in rules, which are the
// Rego files in rules/, and the user's own. Whatever goes wrong is an error.
package policies

import (
	"context"
	"embed"
	"fmt"
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/rego"

	"datum/schema"
)

//go:embed rules/*.rego
var builtInFiles embed.FS

const policyRule = "policy"

var ruleName = regexp.MustCompile(`^(deny|violation|warn)(_\w+)?$`)

// entry is one rule whose results become findings.
type entry struct {
	path     ast.Ref
	id       string
	severity schema.Severity
}

// Engine is a compiled set of rules. It is safe for concurrent use.
type Engine struct {
	entries []entry
	query   rego.PreparedEvalQuery
	inputs  Inputs
}

// BuiltIn compiles the built-in rules.
func BuiltIn() *Engine {
	modules := map[string]*ast.Module{}
	for _, name := range must(fs.Glob(builtInFiles, "rules/*.rego")) {
		if !strings.HasSuffix(name, "_test.rego") {
			modules[name] = must(ast.ParseModule(name, string(must(builtInFiles.ReadFile(name)))))
		}
	}
	return must(newEngine(modules))
}

// capabilities leaves out whatever could reach the network, the clock or the environment.
var capabilities = sync.OnceValue(func() *ast.Capabilities {
	allowed := ast.CapabilitiesForThisVersion()
	allowed.AllowNet = []string{}
	allowed.Builtins = slices.DeleteFunc(allowed.Builtins, func(builtin *ast.Builtin) bool {
		return builtin.Nondeterministic
	})
	return allowed
})

func newEngine(modules map[string]*ast.Module) (*Engine, error) {
	compiler := ast.NewCompiler().WithCapabilities(capabilities())
	if compiler.Compile(modules); compiler.Failed() {
		return nil, compiler.Errors
	}
	engine := &Engine{entries: entriesOf(modules)}
	// A comprehension keeps one undefined rule from hiding the others.
	parts := make([]string, len(engine.entries))
	for i, rule := range engine.entries {
		parts[i] = fmt.Sprintf("[value | value := %s]", rule.path)
	}
	var err error
	engine.query, err = rego.New(
		rego.Compiler(compiler), rego.Capabilities(capabilities()), rego.StrictBuiltinErrors(true),
		rego.Query("["+strings.Join(parts, ", ")+"]"),
	).PrepareForEval(context.Background())
	return engine, err
}

func entriesOf(modules map[string]*ast.Module) (entries []entry) {
	for _, name := range slices.Sorted(maps.Keys(modules)) {
		pkg := modules[name].Package.Path
		for _, rule := range modules[name].Rules {
			head := rule.Head.Ref()[0].String()
			path := pkg.Append(ast.StringTerm(head))
			if !ruleName.MatchString(head) || slices.ContainsFunc(entries, func(e entry) bool { return e.path.Equal(path) }) {
				continue
			}
			severity := schema.Error
			if strings.HasPrefix(head, "warn") {
				severity = schema.Warning
			}
			entries = append(entries, entry{path: path, id: string(pkg[len(pkg)-1].Value.(ast.String)), severity: severity})
		}
	}
	return entries
}

// Check runs every rule on one host. The findings name a resource and a field,
// but no position.
func (e *Engine) Check(ctx context.Context, manifest *schema.Manifest) (findings []schema.Finding) {
	results, err := e.query.Eval(ctx, rego.EvalParsedInput(e.inputs.Host(manifest)))
	if err != nil {
		return []schema.Finding{schema.Errorf(policyRule, schema.Pos{}, "%v", err)}
	}
	for i, values := range results[0].Expressions[0].Value.([]any) {
		for _, set := range values.([]any) {
			for _, result := range set.([]any) {
				fields := result.(map[string]any)
				findings = append(findings, schema.Finding{
					Severity: e.entries[i].severity, Rule: e.entries[i].id, Message: fields["msg"].(string),
					Resource: schema.Ref(fields["resource"].(string)), Field: fields["field"].(string),
				})
			}
		}
	}
	return findings
}
