// Package servicetest has only tests: those of requests, commands, email,
// starting the app and the agents' server, from the command line down.
package servicetest
