package qa

import "github.com/org/autoqa/internal/spec"

// Value is text that may hold references, which are resolved in each run.
// Join them with +, as in "Signed in as " + qa.Email.
type Value = spec.Value

// The test account's name, password and one-time code.
var (
	Email    = spec.Email
	Password = spec.Password
	Code     = spec.Code
)

// EmailOf is the name that an account from the settings logs in with.
func EmailOf(account string) Value { return spec.EmailOf.Ref(account) }

// PasswordOf is an account's password. It is typed only into password fields.
func PasswordOf(account string) Value { return spec.PasswordOf.Ref(account) }

// CodeOf is an account's current one-time code.
func CodeOf(account string) Value { return spec.CodeOf.Ref(account) }

// Secret is a secret that the settings name.
func Secret(name string) Value { return spec.Secret.Ref(name) }

// Data is test data that the settings name.
func Data(name string) Value { return spec.Data.Ref(name) }

// MadeUp is a value of some sort, such as "email". The same sort and label
// give the same text throughout one run, and another in the next.
func MadeUp(sort, label string) Value { return spec.MadeUp.Ref(sort, label) }

// MadeUpFile is a small file for [Upload], with an extension such as "pdf".
func MadeUpFile(extension string) Value { return spec.MadeUpFile.Ref(extension) }

// Remembered is what [Remember] kept under that name.
func Remembered(name string) Value { return spec.Remembered.Ref(name) }

// Earlier is what a check's own target showed before the actions ahead of the check.
func Earlier() Value { return spec.Earlier.Ref() }
