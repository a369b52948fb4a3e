// Package leaktest runs the command line and the action against a site that
// echoes every secret, and searches all that they put out for each of them.
package leaktest
