package cli

import (
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/org/autoqa/config"
)

// The settings that only some commands have a use for.
var (
	suiteFlags   = []string{"tier", "area", "workers", "shard", "retries", "reuse-login"}
	exploreFlags = []string{"max-pages", "max-time", "load-budget", "forms", "fail-on", "asset-origins"}
	modelFlags   = []string{"openai-base-url", "openai-model", "vision", "model-max-calls", "model-max-tokens", "model-max-time"}
)

// flags gives a command the named settings as flags.
func (a *app) flags(command *cobra.Command, names ...string) *cobra.Command {
	return a.flagsWhere(command, func(name string) bool { return slices.Contains(names, name) })
}

// flagsExcept gives a command every setting that can be a flag, but for those named and those of exploring.
func (a *app) flagsExcept(command *cobra.Command, names ...[]string) *cobra.Command {
	return a.flagsWhere(command, func(name string) bool { return !slices.Contains(slices.Concat(append(names, exploreFlags)...), name) })
}

func (a *app) flagsWhere(command *cobra.Command, wanted func(name string) bool) *cobra.Command {
	command.Flags().SortFlags = false
	for _, s := range config.Settings {
		if s.Where&config.Flag == 0 || !wanted(s.Name) {
			continue
		}
		if len(s.Choices) > 0 {
			s.Help += ". Choices: " + strings.Join(s.Choices, ", ")
		}
		flag := command.Flags().VarPF(settingFlag{s, a.given}, s.Name, "", s.Help)
		if s.IsSwitch() {
			flag.NoOptDefVal = "true"
		}
	}
	return command
}

// settingFlag only collects text. config.Load reads it, as it does from every other place.
type settingFlag struct {
	setting config.Setting
	given   map[string]string
}

func (f settingFlag) String() string { return f.setting.Default }

func (f settingFlag) Set(text string) error {
	if f.setting.IsList() {
		text = f.given[f.setting.Name] + "\n" + text
	}
	f.given[f.setting.Name] = text
	return nil
}

// Type is the word that help shows after the flag.
func (f settingFlag) Type() string {
	name := f.setting.Name
	switch field := f.setting.Field(new(config.Config)); {
	case f.setting.IsSwitch():
		return "bool"
	case len(f.setting.Choices) > 0:
		return "CHOICE"
	case is[*int](field):
		return "N"
	case is[*time.Duration](field):
		return "TIME"
	case is[*config.Shard](field):
		return "I/N"
	default:
		return strings.ToUpper(name[strings.LastIndex(name, "-")+1:])
	}
}

func is[T any](value any) bool {
	_, ok := value.(T)
	return ok
}

// config loads the settings, and from then on masks their secrets.
func (a *app) config() (*config.Config, error) {
	return a.load(config.Sources{Dir: a.dir, Given: a.given, Env: a.env})
}

func (a *app) load(from config.Sources) (*config.Config, error) {
	cfg, err := config.Load(from)
	if err != nil {
		return nil, err
	}
	for _, value := range cfg.SecretValues() {
		a.masker.Add(value)
	}
	return cfg, nil
}
