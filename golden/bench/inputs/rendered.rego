# Runs the rules on one rendered host, which is the input that they expect.
package main

deny contains result if some result in data.each[_].deny

deny contains result if some result in data.host[_].deny

deny contains result if some result in data.site.deny

warn contains result if some result in data.host[_].warn
