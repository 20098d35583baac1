package firstboot

import "strings"

func writeService(b *block) {
	unit, isRunning := b.get("unit"), b.get("state") == "running"
	b.call("select_unit", unit)
	if b.get("enabled") == "true" {
		b.call("keep_enabled")
	} else {
		if isRunning {
			b.call("need_unit")
		}
		b.call("keep_disabled")
	}
	switch {
	case !isRunning:
		b.call("keep_stopped")
	case strings.HasSuffix(unit, ".socket"):
		b.call("keep_running", b.linked("control_socket"))
	default:
		b.call("keep_running", b.linked("control_unit"))
	}
}

func writeSysctl(b *block) {
	if b.isAbsent() {
		b.skip("kernelPath")
		b.call("remove_path", b.get("path"), "-")
	} else {
		b.call("keep_setting", b.get("kernelPath"), b.get("path"), b.get("value"))
	}
}
