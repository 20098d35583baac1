cd docs/examples/fleet || exit
commit_all
git tag v1
git update-ref refs/remotes/origin/main HEAD
sed -i s/present/absent/ teams/data/members.yaml
commit_all
git tag v2
