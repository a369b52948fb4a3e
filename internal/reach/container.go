package reach

import (
	"encoding/binary"
	"net/netip"
	"os"
	"strconv"
	"strings"
)

// Machine names the files that describe where the process runs.
type Machine struct {
	// Marker exists in a container, and Routes is the kernel's routing table.
	Marker, Routes string
}

// ThisMachine has the files' real places.
var ThisMachine = Machine{Marker: "/.dockerenv", Routes: "/proc/net/route"}

// actionWorkspace is where the runner mounts the workspace for a container action, and for nothing else.
const actionWorkspace = "/github/workspace"

// RunnerHost is the runner's address as an action's container sees it: the
// default gateway. Anywhere else it is "", since a gateway there is somebody's router.
func RunnerHost(workspace string, machine Machine) string {
	if _, err := os.Stat(machine.Marker); workspace != actionWorkspace || err != nil {
		return ""
	}
	table, _ := os.ReadFile(machine.Routes)
	for line := range strings.Lines(string(table)) {
		// Iface Destination Gateway Flags RefCnt Use Metric Mask, with addresses as hexadecimal words.
		fields := strings.Fields(line)
		if len(fields) < 8 || fields[1] != "00000000" || fields[7] != "00000000" {
			continue
		}
		if word, _ := strconv.ParseUint(fields[2], 16, 32); word != 0 {
			return netip.AddrFrom4([4]byte(binary.NativeEndian.AppendUint32(nil, uint32(word)))).String()
		}
	}
	return ""
}
