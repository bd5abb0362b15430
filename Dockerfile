FROM python:3.11-slim
COPY . /src
RUN pip install --no-cache-dir --constraint /src/constraints.txt /src
RUN useradd --create-home --uid 1000 gravesmith && install -d -o gravesmith -g gravesmith /data
USER 1000:1000
# The database and its backups go in the working folder.
WORKDIR /data
VOLUME /data
CMD ["gravesmith"]
