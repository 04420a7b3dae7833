package python

import (
	"errors"
	"fmt"
	"runtime"
)

// The built-in exception classes.
var (
	BaseException       = NewClass("BaseException")
	SystemExit          = NewClass("SystemExit", BaseException)
	ExceptionClass      = NewClass("Exception", BaseException)
	ArithmeticError     = NewClass("ArithmeticError", ExceptionClass)
	OverflowError       = NewClass("OverflowError", ArithmeticError)
	ZeroDivisionError   = NewClass("ZeroDivisionError", ArithmeticError)
	AssertionError      = NewClass("AssertionError", ExceptionClass)
	AttributeError      = NewClass("AttributeError", ExceptionClass)
	EOFError            = NewClass("EOFError", ExceptionClass)
	ImportError         = NewClass("ImportError", ExceptionClass)
	LookupError         = NewClass("LookupError", ExceptionClass)
	IndexError          = NewClass("IndexError", LookupError)
	KeyError            = NewClass("KeyError", LookupError)
	NameError           = NewClass("NameError", ExceptionClass)
	UnboundLocalError   = NewClass("UnboundLocalError", NameError)
	OSError             = NewClass("OSError", ExceptionClass)
	FileNotFoundError   = NewClass("FileNotFoundError", OSError)
	FileExistsError     = NewClass("FileExistsError", OSError)
	RuntimeError        = NewClass("RuntimeError", ExceptionClass)
	NotImplementedError = NewClass("NotImplementedError", RuntimeError)
	StopIteration       = NewClass("StopIteration", ExceptionClass)
	SyntaxError         = NewClass("SyntaxError", ExceptionClass)
	IndentationError    = NewClass("IndentationError", SyntaxError)
	TypeError           = NewClass("TypeError", ExceptionClass)
	ValueError          = NewClass("ValueError", ExceptionClass)
	UnicodeError        = NewClass("UnicodeError", ValueError)
	UnicodeDecodeError  = NewClass("UnicodeDecodeError", UnicodeError)
	UnicodeEncodeError  = NewClass("UnicodeEncodeError", UnicodeError)
)

// An Exception is an instance of BaseException, and a Go error.
type Exception struct {
	Args Tuple
	// Line is where it was first raised, or 0.
	Line int
	// Err is the host's error that it stands for, if any.
	Err   error
	Attrs Namespace

	class   *Class
	message string
}

// New makes an exception of class c.
func (c *Class) New(args ...Value) *Exception {
	e := &Exception{class: c, Args: args}
	if len(args) == 1 {
		message, _ := args[0].(Str)
		e.message = string(message)
	}
	return e
}

// Errorf makes an exception of class c with a formatted message.
func (c *Class) Errorf(format string, args ...any) *Exception {
	return c.New(Str(fmt.Sprintf(format, args...)))
}

// Class implements Value.
func (e *Exception) Class() *Class { return e.class }

// Namespace implements Attributed.
func (e *Exception) Namespace() *Namespace { return &e.Attrs }

// Message is str(e), as it was when Try returned the exception.
func (e *Exception) Message() string { return e.message }

// Error is the last line of Python's traceback.
func (e *Exception) Error() string {
	if e.message == "" {
		return e.class.Name
	}
	return e.class.Name + ": " + e.message
}

func (e *Exception) Unwrap() error { return e.Err }

// Check raises err, unless it is nil.
func Check(err error) {
	if err != nil {
		panic(err)
	}
}

// Must raises err, or returns v if there is none.
func Must[T any](v T, err error) T {
	Check(err)
	return v
}

// Try runs f and returns what it raised. Afterwards Line is where that happened.
func (t *Thread) Try(f func()) error {
	err := t.Recover(f)
	if e := t.Catchable(err); e != nil && e.Err == nil {
		// The script's own __str__ may fail too; the plain message then stays.
		line := t.line
		_ = t.Recover(func() { e.message = t.Str(e) })
		t.line = line
	}
	return err
}

// Recover is Try without the work of preparing a message for the user.
func (t *Thread) Recover(f func()) (err error) {
	depth, printing := t.depth, len(t.printing)
	defer func() {
		if raised := recover(); raised != nil {
			t.depth, t.printing = depth, t.printing[:printing]
			err = t.asError(raised)
		}
	}()
	f()
	return nil
}

func (t *Thread) asError(raised any) error {
	switch raised := raised.(type) {
	case *Exception:
		if raised.Line == 0 {
			raised.Line = t.line
		}
		return raised
	case runtime.Error:
	case error:
		return raised
	}
	return fmt.Errorf("internal error: %v", raised)
}

// Catchable returns the exception that a script sees for err, or nil if no script may catch it.
func (t *Thread) Catchable(err error) *Exception {
	if err == nil {
		return nil
	}
	var e *Exception
	if errors.As(err, &e) && errors.Is(e, err) {
		return e
	}
	if t.config.Translate == nil {
		return e
	}
	if e = t.config.Translate(err); e != nil {
		e.Err, e.Line = err, t.line
	}
	return e
}

// Catch runs f and returns the exception of class c that it raised, if any.
// Everything else passes through.
func (t *Thread) Catch(c *Class, f func()) *Exception {
	err := t.Recover(f)
	if e := t.Catchable(err); e != nil && IsInstance(e, c) {
		return e
	}
	Check(err)
	return nil
}

func init() {
	Method(BaseException, "__init__(*args)", func(_ *Thread, e *Exception, a Args) Value {
		e.Args = a.Rest(0)
		return None
	})
	Getter(BaseException, "args", func(_ *Thread, e *Exception) Value { return e.Args })
	Method(BaseException, "__str__()", func(t *Thread, e *Exception, _ Args) Value {
		switch {
		case len(e.Args) == 0:
			return Str("")
		case len(e.Args) > 1:
			return Str(t.Repr(e.Args))
		case IsInstance(e, KeyError):
			return Str(t.Repr(e.Args[0]))
		}
		return Str(t.Str(e.Args[0]))
	})
	Method(BaseException, "__repr__()", func(t *Thread, e *Exception, _ Args) Value {
		return Str(e.class.Name + "(" + t.JoinReprs(e.Args) + ")")
	})
	BaseException.Set("__cause__", None)
	BaseException.Lacks("__traceback__ __context__ with_traceback add_note")
}
