package on_call_test

import data.on_call

web := datum.host("..", "web-1")

test_the_rota_is_allowed if {
	count(on_call.deny) == 0 with input as web
}

test_others_are_refused if {
	refused := on_call.deny with input as web with data.rota as ["dave"]
	{result.resource | some result in refused} == {"User[alice]"}
}
