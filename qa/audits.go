package qa

import "github.com/org/autoqa/internal/spec"

// Accessible holds when the page passes axe-core's rules for WCAG 2.1 A and AA.
func Accessible() Op { return spec.Accessible.New() }

// AccessibilityRule holds when the page passes one of axe-core's rules, such as "image-alt".
func AccessibilityRule(rule Value) Op { return spec.AccessibilityRule.New(rule) }

// Secure holds when the page passes every passive security rule.
func Secure() Op { return spec.Secure.New() }

// SecurityRule holds when the page passes one passive security rule, such as "cookie-flags".
func SecurityRule(rule Value) Op { return spec.SecurityRule.New(rule) }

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
