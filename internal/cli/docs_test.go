package cli_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

var (
	fenced  = regexp.MustCompile("(?ms)^```(sh|text)\n(.*?)^```")
	command = regexp.MustCompile(`^(?:turnstile|go run \./cmd/turnstile) (.*?)(?: +#.*)?$`)
	status  = regexp.MustCompile(`# exit (\d)`)
)

// TestCommandsInTheDocs runs each page's commands in order, beside a copy of testdata. Those in
// text blocks take long or need other files, so only their flags are checked.
func TestCommandsInTheDocs(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip(err)
	}
	pages, _ := filepath.Glob(filepath.Join(repository, "docs", "*.md"))
	for _, page := range append(pages, filepath.Join(repository, "README.md")) {
		t.Run(filepath.Base(page), func(t *testing.T) {
			t.Parallel()
			text, err := os.ReadFile(page)
			dir := t.TempDir()
			if err == nil {
				err = os.CopyFS(filepath.Join(dir, "testdata"), os.DirFS(filepath.Join(repository, "testdata")))
			}
			if err != nil {
				t.Fatal(err)
			}
			for _, block := range fenced.FindAllStringSubmatch(string(text), -1) {
				for line := range strings.SplitSeq(block[2], "\n") {
					runDocumented(t, dir, line, block[1] == "sh")
				}
			}
		})
	}
}

func runDocumented(t *testing.T, dir, line string, really bool) {
	args, want := command.FindStringSubmatch(line), 0
	if args == nil {
		return
	}
	script := "turnstile " + args[1]
	if m := status.FindStringSubmatch(line); !really {
		script += " --help"
	} else if m != nil {
		want, _ = strconv.Atoi(m[1])
	}
	cmd := exec.Command("sh", "-c", script)
	cmd.Dir = dir
	if output, err := cmd.CombinedOutput(); exitCode(err) != want {
		t.Errorf("%s\nexit status %d, want %d\n%s", line, exitCode(err), want, output)
	}
}
