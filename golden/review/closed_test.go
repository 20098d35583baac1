package review

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"datum/golden/check"
	"datum/golden/declare"
)

func withPolicy(t *testing.T, policy files) *repo {
	t.Helper()
	r := cleanRepo(t)
	r.in("policy").write(policy)
	return r
}

func rules(text string) files { return files{"p.rego": "package p\n" + text} }

func withData(data files) files {
	data["p.rego"] = "package p\ndeny contains 1 if false"
	return data
}

func TestPoliciesFailClosed(t *testing.T) {
	t.Parallel()
	const notASet, neither, noRule = "is not a set", "neither a message nor", "no deny, violation or warn rule"
	for name, c := range map[string]struct {
		policy      files
		place, says string
	}{
		"syntax":              {rules("\ndeny contains x if { x := }"), "/p.rego:3", "rego_parse_error"},
		"old syntax":          {rules(`deny[msg] { msg := "x" }`), "/p.rego:2", "rego_parse_error"},
		"unsafe variable":     {rules("deny contains x if y"), "/p.rego:2", "rego_unsafe_var_error"},
		"types":               {rules(`deny contains upper(1)`), "/p.rego:2", "rego_type_error"},
		"recursion":           {rules("deny contains x if some x in deny"), "/p.rego:2", "rego_recursion_error"},
		"built-in":            {rules("deny contains \"x\" if {\nto_number(input.resources[0].name)\n}"), "/p.rego:3", "eval_builtin_error"},
		"built-in in warn":    {rules(`warn contains "x" if not regex.match("(", input.host.name)`), "/p.rego:2", "eval_builtin_error"},
		"built-in in fleet":   {files{"p.rego": "package fleet.p\ndeny contains \"x\" if 1 / 0"}, "/p.rego:2", "divide by zero"},
		"conflict":            {rules("a := x if some x in [1, 2]\ndeny contains \"x\" if a"), "/p.rego:2", "eval_conflict_error"},
		"boolean":             {rules("deny if true"), "/p.rego:2", notASet},
		"false":               {rules("default deny := false"), "/p.rego:2", notASet},
		"object":              {rules(`deny[msg] if msg := "x"`), "/p.rego:2", notASet},
		"number":              {rules("warn contains 1"), "/p.rego:2", neither},
		"null":                {rules("deny contains null"), "/p.rego:2", neither},
		"empty message":       {rules(`deny contains ""`), "/p.rego:2", neither},
		"no msg":              {rules(`deny contains {"message": "x"}`), "/p.rego:2", neither},
		"resource not a name": {rules(`deny contains {"msg": "x", "resource": input.resources[0]}`), "/p.rego:2", neither},
		"misspelt rule":       {rules(`denny contains "x"`), ":1", noRule},
		"function":            {rules(`deny(x) := x`), ":1", noRule},
		"only tests":          {files{"p_test.rego": "package p\ndeny contains \"x\""}, ":1", noRule},
		"no Rego":             {files{"p.rego.txt": ""}, ":1", noRule},
		"broken data":         {withData(files{"data/a.json": `{"a": `}), "/data/a.json:", ""},
		"repeated key":        {withData(files{"data/a.yaml": "a: 1\na: 2"}), "/data/a.yaml:2", ""},
		"two documents":       {withData(files{"data/a.yaml": "a: 1\n---\nb: 2"}), "/data/a.yaml:3", "one document"},
		"data given twice":    {withData(files{"data/a.yaml": "x: 1", "data/b.yaml": "x: 2"}), "/data/b.yaml:1", "data.x is also given"},
		"data over a rule":    {withData(files{"data/a.yaml": "p: {deny: []}"}), "/p.rego:2", "conflicting rule"},
		"exception, no why":   {files{"exceptions.yaml": "- {rule: a, resource: 'Group[a]'}"}, "/exceptions.yaml:1", "reason"},
		"exception, no list":  {files{"exceptions.yaml": "rule: a"}, "/exceptions.yaml:1", "list"},
		"exception, bad date": {files{"exceptions.yaml": "- {rule: a, resource: 'Group[a]', reason: b, until: 2027-02-30}"}, "/exceptions.yaml:1", "until"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			out := withPolicy(t, c.policy).datum(1, "compile")
			same(t, "", out.stdout)
			check.Contains(t, "\n"+out.stderr, "\npolicy"+c.place, ": error: ", c.says)
		})
	}
}

func TestAPolicyFolderMustBeReadable(t *testing.T) {
	t.Parallel()
	for target, says := range map[string]string{"gone.rego": "no such file", "../..": "outside the root", ".": "loop of links"} {
		r := withPolicy(t, withData(files{}))
		check.NoError(t, os.Symlink(target, filepath.Join(r.dir, "policy/link")))
		check.Contains(t, r.datum(1, "validate").stdout, "policy/link:1:1: error: cannot read this", says)
	}
	check.Contains(t, cleanRepo(t).datum(1, "validate", "--policy", "nowhere").stdout, "nowhere:1:1: error: cannot read this")
	check.Contains(t, withPolicy(t, rules("")).datum(1, "validate", "--policy", "policy/p.rego").stdout, "not a folder")
	check.Contains(t, cleanRepo(t).datum(64, "validate", "--policy", "").stderr, "--policy needs a folder")
}

func TestPoliciesCannotReachOut(t *testing.T) {
	t.Parallel()
	var requests atomic.Int64
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { requests.Add(1) }))
	defer server.Close()
	get, remoteSchema := fmt.Sprintf(`{"method": "GET", "url": %q}`, server.URL), fmt.Sprintf(`{"$ref": %q}`, server.URL)
	for _, call := range []string{
		"http.send(" + get + ")", `net.lookup_ip_addr("127.0.0.1")`,
		"json.verify_schema(" + remoteSchema + ")", "json.match_schema({}, " + remoteSchema + ")",
		"time.now_ns()", `time.clock([0, "Local"])`, `crypto.x509.parse_and_verify_certificates("")`, `io.jwt.decode_verify("", {})`,
		"opa.runtime()", `rand.intn("a", 9)`, `uuid.rfc4122("a")`,
	} {
		r := withPolicy(t, rules(`deny contains "x" if `+call))
		check.Contains(t, r.datum(1, "validate").stdout, "policy/p.rego:2:", "cannot reach the network, the clock or the environment")
		r = withPolicy(t, files{"p_test.rego": "package p\ntest_it if " + call})
		check.Contains(t, r.datum(1, "policy", "test").stderr, "cannot reach the network")
	}

	mocked := withPolicy(t, rules("f(x) := x\ndeny contains \"x\" if f("+get+") with f as http.send"))
	check.Contains(t, mocked.datum(1, "validate").stdout, "policy/p.rego:3:", "[policy]")

	annotated := withPolicy(t, rules("# METADATA\n# schemas:\n# - input: "+remoteSchema+"\nwarn contains \"ran\" if input.host\ntest_it if true"))
	check.Contains(t, annotated.datum(0, "validate").stdout, "warning: ran")
	check.Contains(t, annotated.datum(0, "policy", "test").stdout, "1 passed")
	same(t, 0, requests.Load())
}

func TestTheRepositoryCannotWeakenAGivenPolicy(t *testing.T) {
	t.Parallel()
	gate := newRepo(t, files{
		"admins.rego": `package admins
allowed(name) if name in data.people
deny contains {"msg": "no", "resource": user.ref} if { some user in input.byType.User; not allowed(user.name) }`,
		"data/people.yaml": "[alice]",
	})
	for name, own := range map[string]files{
		"data":       {"data/people.yaml": "[bob]"},
		"rules":      {"admins.rego": "package admins\nallowed(_) := true\ndeny contains \"own\""},
		"built-ins":  {"root.rego": "package each[\"root-equivalent\"]\nid_fields := {}"},
		"mistakes":   {"admins.rego": "not Rego", "exceptions.yaml": "{"},
		"a Fleet":    {"fleet.yaml": document("Fleet", "f", "exclude: ['**']")},
		"exceptions": {"exceptions.yaml": "- {rule: admins, resource: 'User[bob]', reason: a}\n- {rule: root-equivalent, resource: 'User[bob]', reason: a}"},
	} {
		r := withPolicy(t, own)
		r.write(files{"a.yaml": declare.User("alice") + declare.User("bob", "uid: 0")})
		var got []string
		for _, found := range r.findings(1, "--policy", gate.dir) {
			got = append(got, found.Rule+" "+found.Resource)
		}
		same(t, name+": admins User[bob], root-equivalent User[bob]", name+": "+strings.Join(got, ", "))
	}
}
