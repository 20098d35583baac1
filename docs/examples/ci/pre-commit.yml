# Copy to .pre-commit-config.yaml.
# datum must be on the PATH.
repos:
  - repo: local
    hooks:
      # Any file may be a template or a source, and one file can break any host.
      - id: datum
        name: datum validate
        entry: datum validate
        language: system
        pass_filenames: false
        always_run: true
