package blackbox_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// Another module finds the bug in its own controller, repeats it with the command that was
// printed, and passes once the bug is mended.
func TestAnotherModule(t *testing.T) {
	if testing.Short() {
		t.Skip("it builds a second module")
	}
	library, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	module := filepath.Join(t.TempDir(), "my controller")
	read := func(path string) string {
		text, err := os.ReadFile(filepath.Join(library, path))
		if err != nil {
			t.Fatal(err)
		}
		return string(text)
	}
	write := func(name, text string) {
		if err := os.WriteFile(filepath.Join(module, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	run := func(dir, command string, passes bool, want string) string {
		t.Helper()
		cmd := exec.CommandContext(t.Context(), "sh", "-c", command)
		cmd.Dir, cmd.Env = dir, append(os.Environ(), "GOPROXY=off", "GOWORK=off", "GOFLAGS=-vet=off")
		out, err := cmd.CombinedOutput()
		if passes != (err == nil) || !strings.Contains(string(out), want) {
			t.Fatalf("%s: %v; want %q in\n%s", command, err, want, out)
		}
		return string(out)
	}
	if err := os.Mkdir(module, 0o755); err != nil {
		t.Fatal(err)
	}
	// The library's own requirements stand in for go mod tidy, which may need the network.
	write("go.mod", strings.Replace(read("go.mod"), "example.com/turnstile", "example.org/batch", 1)+
		"require example.com/turnstile v0.0.0\nreplace example.com/turnstile => \""+filepath.ToSlash(library)+"\"\n")
	write("go.sum", read("go.sum"))
	source := read("properties/blackbox/testdata/batch/batch_test.go")
	write("batch_test.go", source)
	if !strings.Contains(read("docs/own-implementation.md"), source) {
		t.Error("the manual does not show this controller as it is")
	}

	out := run(module, "go test", false, "is grant number 2, but M is 1")
	again := regexp.MustCompile(`go test -C .*`).FindString(out)
	run(library, again, false, "still fails")
	write("batch_test.go", strings.Replace(source, "n.W/n.U + 1", "min(n.W/n.U+1, n.M-n.issued)", 1))
	run(library, again+" -v", true, ".json passes")
}
