package shell

import (
	"errors"
	"path"
	"strings"
)

// stat also pays for whatever is then done with the file, which may scan every file.
func (c *Call) stat(name string) (File, error) {
	c.r.budget.spend(listingCost)
	if c.done() {
		return File{}, c.Context.Err()
	}
	return c.r.system.Files.Stat(c.r.abs(name))
}

// eachOperand calls do for every argument, and reports failures as "FAILURE 'NAME': why".
func (c *Call) eachOperand(failure string, do func(name string) error) int {
	if len(c.Args) == 0 {
		return c.fail("missing operand")
	}
	for _, name := range c.Args {
		if err := do(name); err != nil {
			c.fail("%s '%s': %s", failure, name, Reason(err))
		}
	}
	return c.status
}

func mkdir(c *Call) int {
	return c.eachOperand("cannot create directory", func(name string) error {
		if !c.Has("p") {
			if _, err := c.stat(name); err == nil {
				return ErrExists
			}
			if _, err := c.stat(path.Dir(c.r.abs(name))); err != nil {
				return err
			}
		}
		return c.r.system.Files.Mkdir(c.r.abs(name))
	})
}

func touch(c *Call) int {
	return c.eachOperand("cannot touch", func(name string) error {
		if _, err := c.stat(name); err == nil {
			return nil
		}
		_, err := c.r.create(name, true)
		return err
	})
}

// chmod only checks its files: any file can be read, written and run.
func chmod(c *Call) int {
	c.Args = c.Args[min(1, len(c.Args)):]
	return c.eachOperand("cannot access", func(name string) error {
		_, err := c.stat(name)
		return err
	})
}

func rm(c *Call) int {
	if len(c.Args) == 0 && c.Has("f") {
		return 0
	}
	return c.eachOperand("cannot remove", func(name string) error {
		file, err := c.stat(name)
		switch base := path.Base(name); {
		case err != nil && c.Has("f"):
			return nil
		case err != nil:
			return err
		case file.Folder && !c.Has("r"):
			return ErrIsFolder
		case base == "." || base == "..":
			return ErrBadName
		}
		return c.r.system.Files.Remove(c.r.abs(name))
	})
}

func rmdir(c *Call) int {
	return c.eachOperand("failed to remove", func(name string) error {
		if _, err := c.stat(name); err != nil {
			return err
		}
		entries, err := c.r.system.Files.ReadDir(c.r.abs(name))
		if err != nil {
			return err
		}
		if len(entries) > 0 {
			return ErrNotEmpty
		}
		return c.r.system.Files.Remove(c.r.abs(name))
	})
}

func mv(c *Call) int {
	return c.transfer("move", func(_ File, from, to string) error {
		return c.r.system.Files.Rename(from, to)
	})
}

func cp(c *Call) int {
	files := c.r.system.Files
	return c.transfer("copy", func(source File, from, to string) error {
		if source.Folder && !c.Has("r") {
			return errors.New("it is a directory, and -r was not given")
		}
		if Within(from, to) {
			return errors.New("that would copy it onto itself")
		}
		if _, err := c.stat(path.Dir(to)); err != nil {
			return err
		}
		for _, file := range c.r.walk(from) {
			target := path.Join(to, strings.TrimPrefix(file.Name, from))
			data, err := files.Read(file.Name)
			switch {
			case !c.r.budget.spend(stepCost + len(data)):
				return errTooMuchWork
			case file.Folder:
				err = files.Mkdir(target)
			case err == nil:
				err = files.Write(target, data)
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
}

// transfer reads the arguments of cp and mv, and calls do with absolute paths.
func (c *Call) transfer(verb string, do func(source File, from, to string) error) int {
	if len(c.Args) < 2 {
		return c.fail("missing file operand")
	}
	sources, target := c.Args[:len(c.Args)-1], c.Args[len(c.Args)-1]
	existing, _ := c.stat(target)
	if len(sources) > 1 && !existing.Folder {
		return c.fail("target '%s' is not a directory", target)
	}
	for _, name := range sources {
		source, err := c.stat(name)
		if err != nil {
			c.fail("cannot stat '%s': %s", name, Reason(err))
			continue
		}
		to := c.r.abs(target)
		if existing.Folder {
			to = path.Join(to, path.Base(name))
		}
		if !existing.Folder && !source.Folder && strings.HasSuffix(target, "/") {
			err = ErrNotFolder
		} else {
			err = do(source, c.r.abs(name), to)
		}
		if err != nil {
			c.fail("cannot %s '%s' to '%s': %s", verb, name, target, Reason(err))
		}
	}
	return c.status
}

func basename(c *Call) int {
	if len(c.Args) == 0 {
		return c.fail("missing operand")
	}
	base := path.Base(c.Args[0])
	if len(c.Args) > 1 && base != c.Args[1] {
		base = strings.TrimSuffix(base, c.Args[1])
	}
	c.print(base + "\n")
	return 0
}

func dirname(c *Call) int {
	return c.eachOperand("cannot read", func(name string) error {
		if trimmed := strings.TrimRight(name, "/"); trimmed != "" {
			name = trimmed
		}
		c.print(path.Dir(name) + "\n")
		return nil
	})
}
