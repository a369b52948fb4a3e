package qa

import "github.com/org/autoqa/internal/spec"

// Accessible holds when the page passes one of axe-core's rules, or for "" those of WCAG 2.1 A and AA.
func Accessible(rule Value) Op { return spec.Accessible.New(rule) }

// Secure holds when the page passes one passive security rule, or for "" all of them.
func Secure(rule Value) Op { return spec.Secure.New(rule) }

// LoadsWithin holds when the page loaded, and made its largest paint, within so many milliseconds.
func LoadsWithin(milliseconds int) Op { return spec.LoadsWithin.New(milliseconds) }

// Steady holds when the page's cumulative layout shift is at most 0.25.
func Steady() Op { return spec.Steady.New() }

// NoBrokenLinks holds when every harmless link to the site answers.
func NoBrokenLinks() Op { return spec.NoBrokenLinks.New() }

// NoBrokenImages holds when every image can be drawn.
func NoBrokenImages() Op { return spec.NoBrokenImages.New() }

// FitsPhone holds when the page adapts to a phone's width without scrolling sideways.
func FitsPhone() Op { return spec.FitsPhone.New() }
