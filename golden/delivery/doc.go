// Package delivery tests the ways by which a script reaches its host: user-data
// under real cloud-init, and bundles on hosts without a network.
package delivery
