package repo

import (
	"flag"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	modpath "golang.org/x/mod/module"
	"golang.org/x/mod/zip"
)

var install = flag.Bool("turnstile.install", false, "install the committed module, from a zip and from a clone")

func run(t *testing.T, dir string, env []string, args ...string) string {
	t.Helper()
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), env...)
	output, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %v\n%s", args, err, output)
	}
	return strings.TrimSpace(string(output))
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestInstall(t *testing.T) {
	if !*install {
		t.Skip("builds everything twice; use -turnstile.install")
	}
	here, err := filepath.Abs(root)
	must(t, err)
	clone := filepath.Join(t.TempDir(), "turnstile")
	run(t, here, nil, "git", "clone", "--quiet", "file://"+filepath.ToSlash(here), clone)
	works := func(t *testing.T, bin, version string) {
		command := filepath.Join(bin, "turnstile")
		if got := run(t, bin, nil, command, "fuzz", "--runs", "1000"); !strings.Contains(got, "1000 executions checked") {
			t.Error(got)
		}
		if got := run(t, bin, nil, command, "version"); !strings.Contains(got, version) {
			t.Error(got)
		}
	}
	t.Run("from a clone", func(t *testing.T) {
		bin := t.TempDir()
		run(t, clone, []string{"GOBIN=" + bin}, "go", "install", "./cmd/turnstile")
		works(t, bin, "turnstile")
	})
	t.Run("from a module zip", func(t *testing.T) {
		// Two folders serve as proxies: one with our zip, and the module cache for the dependencies.
		const version = "v0.0.1-zip"
		proxy, bin := t.TempDir(), t.TempDir()
		dir := filepath.Join(proxy, module, "@v")
		must(t, os.MkdirAll(dir, 0o755))
		archive, err := os.Create(filepath.Join(dir, version+".zip"))
		must(t, err)
		must(t, zip.CreateFromDir(archive, modpath.Version{Path: module, Version: version}, clone))
		must(t, archive.Close())
		mod, err := fs.ReadFile(os.DirFS(clone), "go.mod")
		must(t, err)
		for name, text := range map[string]string{version + ".mod": string(mod), version + ".info": `{"Version":"` + version + `"}`, "list": version} {
			must(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644))
		}
		cache := filepath.Join(run(t, here, nil, "go", "env", "GOMODCACHE"), "cache", "download")
		run(t, bin, []string{"GOBIN=" + bin, "GOMODCACHE=" + t.TempDir(), "GOFLAGS=-modcacherw", "GOSUMDB=off",
			"GOPROXY=file://" + filepath.ToSlash(proxy) + ",file://" + filepath.ToSlash(cache)}, "go", "install", module+"/cmd/turnstile@"+version)
		works(t, bin, version)
	})
}
