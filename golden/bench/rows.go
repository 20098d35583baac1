package main

import (
	"fmt"
	"slices"
)

// allRows is the table. A row's name is WORKLOAD/SIZE/WORK.
func allRows() []row {
	return slices.Concat(userPeerRows(), userScaleRows(), fileRows(), documentRows(), fleetRows())
}

func userPeerRows() []row {
	hundred, thousand := newUsers(100), newUsers(1000)
	return []row{
		{"users/100/first-run", milliseconds, firstRun(hundred, datum("apply")), []peer{
			{"CFEngine", firstRun(hundred, cfengine), fasterBy(3)},
			{"bare useradd", firstRun(hundred, bareCalls), atMost(1.3)},
		}},
		{"users/100/nothing-to-do", milliseconds, nothingToDo(hundred, datum("apply")), []peer{
			{"CFEngine", nothingToDo(hundred, cfengine), fasterBy(5)},
		}},
		{"users/100/drifted", milliseconds, drifted(hundred, datum("apply")), []peer{
			{"CFEngine", drifted(hundred, cfengine), fasterBy(2)},
		}},
		{"users/1000/nothing-to-do", milliseconds, nothingToDo(thousand, datum("apply")), []peer{
			{"CFEngine", nothingToDo(thousand, cfengine), fasterBy(30)},
		}},
	}
}

// userScaleRows compare Datum with itself, with nothing to do.
func userScaleRows() (rows []row) {
	ten, hundred, thousand, tenThousand := newUsers(10), newUsers(100), newUsers(1000), newUsers(10000)
	for _, mode := range []string{"apply", "plan", "observe"} {
		rows = append(rows, row{"users/10000/" + mode, milliseconds, nothingToDo(tenThousand, datum(mode)), []peer{
			{"itself, 1,000 users", nothingToDo(thousand, datum(mode)), atMost(12)},
		}})
	}
	return append(rows, row{"users/1000/processes", processes, processCount(thousand, datum("apply")), []peer{
		{"itself, 100 users", processCount(hundred, datum("apply")), atMost(1)},
		{"itself, 10 users", processCount(ten, datum("apply")), atMost(1)},
	}})
}

func fileRows() []row {
	ten, thousand, tenThousand := newFiles(10), newFiles(1000), newFiles(10000)
	apply := datum("apply")
	return []row{
		{"files/1000/first-run", milliseconds, firstRun(thousand, apply), []peer{
			{"CFEngine", firstRun(thousand, cfengine), target{}},
		}},
		{"files/1000/nothing-to-do", milliseconds, nothingToDo(thousand, apply), []peer{
			{"CFEngine", nothingToDo(thousand, cfengine), fasterBy(3)},
		}},
		{"files/10000/apply", milliseconds, nothingToDo(tenThousand, apply), []peer{
			{"itself, 1,000 files", nothingToDo(thousand, apply), atMost(12)},
		}},
		{"files/1000/processes", processes, processCount(thousand, apply), []peer{
			{"itself, 10 files", processCount(ten, apply), atMost(1)},
		}},
	}
}

func documentRows() []row {
	against := func(count int, lead float64) row {
		return row{fmt.Sprintf("documents/%d/validate", count), milliseconds, validateDocuments(count), []peer{
			{"cue vet, conftest", vetAndTestDocuments(count), fasterBy(lead)},
		}}
	}
	return []row{against(10, 2), against(1000, 3), against(10000, 3)}
}

func fleetRows() []row {
	rows := []row{
		{"fleet/1000/validate", milliseconds, validateFleet(1000, wallTime), []peer{
			{"conftest on each host", testEachHost(1000), fasterBy(20)},
		}},
		{"fleet/1000/affected", milliseconds, affectedInFleet(1000), []peer{
			{"itself, validate", validateFleet(1000, wallTime), atMost(2.5)},
		}},
	}
	return slices.Concat(rows, fleetScaleRows("validate", validateFleet), fleetScaleRows("compile", compileFleet))
}

func fleetScaleRows(name string, work func(hosts int, figure gauge) contender) []row {
	return []row{
		{"fleet/10000/" + name, milliseconds, work(10000, wallTime), []peer{
			{"itself, 1,000 hosts", work(1000, wallTime), atMost(12)},
		}},
		{"fleet/10000/" + name + "-memory", mebibytes, work(10000, peakMemory), []peer{
			{"itself, 1,000 hosts", work(1000, peakMemory), atMost(12)},
			{"1 GiB", fixed(1024), atMost(1)},
		}},
	}
}
