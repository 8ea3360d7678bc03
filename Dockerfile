FROM python:3.14-slim

# "cpu" leaves out several gigabytes of CUDA. An empty value takes torch's default build, which has it.
ARG TORCH=cpu

RUN apt-get update && apt-get install -y --no-install-recommends libgomp1 && rm -rf /var/lib/apt/lists/* \
    && pip install --no-cache-dir uv
COPY . /src
RUN uv pip install --system --no-cache --compile-bytecode ${TORCH:+--torch-backend=$TORCH} /src \
    && useradd --create-home byline && install -d -o byline /cache /data

USER byline
WORKDIR /data
ENV BYLINE_CACHE=/cache NUMBA_CACHE_DIR=/cache/numba
EXPOSE 8000
ENTRYPOINT ["byline"]
CMD ["serve", "--host", "0.0.0.0", "--port", "8000"]
