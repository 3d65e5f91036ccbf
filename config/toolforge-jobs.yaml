# Rubricator's jobs on Toolforge. docs/operating.md says how to install it there. Then:
#
#   toolforge jobs load toolforge-jobs.yaml
#
# Jobs start in the tool's home folder, and get the account from `toolforge envvars`.
- name: rubricator-run
  command: venv/bin/rubricator run rubricator.toml
  image: python3.13
  schedule: "17 */6 * * *"
  mem: 512Mi
  emails: onfailure

- name: rubricator-requests
  command: venv/bin/rubricator requests rubricator.toml --watch
  image: python3.13
  continuous: true
  mem: 512Mi
  emails: onfailure
