# lstmkit on Linux, for TAs on macOS or Windows. docs/en/staff/confinement.md says how to use it.
FROM debian:12-slim

RUN apt-get update \
    && apt-get install --yes --no-install-recommends ca-certificates libseccomp2 python3-venv \
    && rm -rf /var/lib/apt/lists/* \
    && python3 -m venv /opt/lstmkit
ENV PATH=/opt/lstmkit/bin:$PATH PIP_NO_CACHE_DIR=1 LANG=C.UTF-8

COPY constraints.txt /root/source/
RUN pip install --upgrade pip \
    && { pip install --retries 1 --index-url https://download.pytorch.org/whl/cpu -c /root/source/constraints.txt torch \
    || echo "The CPU build of torch is out of reach, so the much larger default build will be installed."; }

COPY pyproject.toml README.md LICENSE /root/source/
COPY autograder /root/source/autograder
COPY solutions /root/source/solutions
COPY docs/assets/katex /root/source/docs/assets/katex

# Where the engine's kernel has no Landlock, workers are an unprivileged user, and only
# permissions keep them from the solutions and the class. Nobody else can enter /root.
RUN pip install -c /root/source/constraints.txt /root/source \
    && chmod o-rwx /root /opt/lstmkit/lib/python3*/site-packages/lstmkit
WORKDIR /root/class
ENTRYPOINT ["lstmkit"]
