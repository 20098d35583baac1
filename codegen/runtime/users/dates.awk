# Days since 1970, as dates.

function date_of(day,   year, month, days) {
	if (day == "") return "never"
	if (day + 0 > 2932896) return "day " day
	for (year = 1970; day + 0 >= (days = 365 + is_leap(year)); year++) day -= days
	for (month = 1; day + 0 >= (days = days_in(month, year)); month++) day -= days
	return sprintf("%d-%02d-%02d", year, month, day + 1)
}

function is_leap(year) {
	return year % 4 == 0 && (year % 100 != 0 || year % 400 == 0)
}

function days_in(month, year) {
	return month == 2 ? 28 + is_leap(year) : month ~ /^(4|6|9|11)$/ ? 30 : 31
}
