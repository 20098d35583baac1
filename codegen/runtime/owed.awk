# Restarts and reloads that a change has made due.
#
# The debt is written down before the change, so that it outlives a killed run.
# Each line of its file is "+REF", or "-REF" if that change did not happen.

function owe(sign,   notice, i) {
	if (image) return
	for (i = split(want("notify"), notice, "\n"); i > 0; i--) {
		if (mode == "apply") add_step("note_debt", arg(notice[i]) arg(sign shown_ref(current)))
		if (sign == "+") planned_debts[notice[i]] = planned_debts[notice[i]] "," shown_ref(current)
	}
}

# Lists the resources whose change is still waiting for this notice.
function owed_for(notice,   count, i, cause, debts, causes) {
	count = read_file(state_dir "/owed." notice)
	for (i = 1; i <= count; i++) {
		cause = substr(output[i], 2)
		if (output[i] ~ /^\+/) debts[cause]++
		else if (debts[cause] > 0) debts[cause]--
	}
	for (cause in debts) if (debts[cause]) causes[cause] = 1
	add_names(planned_debts[notice], causes)
	return sorted_names(causes)
}
