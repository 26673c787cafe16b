# Grades a course folder on any computer. docs/container.md has the commands.
FROM python:3.15-slim

RUN apt-get update \
    && apt-get install --yes --no-install-recommends libseccomp2 \
    && rm -rf /var/lib/apt/lists/*

# The jail, for a kernel without Landlock, is made in the same layer so that it can use hard links.
COPY . /src
RUN pip install --no-cache-dir --root-user-action ignore --constraint /src/requirements.txt /src \
    && python -c "import matplotlib.font_manager" \
    && python -m autograder.execution.sandbox /src

# Docker on Linux writes files as root, so they are then given to the course folder's owner.
WORKDIR /course
ENTRYPOINT ["sh", "-c", "trap : INT; linreg \"$@\"; status=$?; \
    [ -O . ] || chown --recursive --no-dereference --from=0 --reference=. .; exit $status", "sh"]
