"""Sending queries through astroquery: one at a time, uncached, with back-off."""

import time

import requests
from astroquery.jplhorizons import Conf, Horizons, conf

from skyfacts.conformance.horizons.query import CHIRON_ID, Query, ShortReplyError
from skyfacts.errors import SkyfactsError

# Seconds to wait before each further attempt.
BACK_OFF = (1.0, 2.0, 4.0, 8.0)
_TRANSIENT_STATUSES = {429, 500, 502, 503, 504}


class _TransientError(SkyfactsError):
    pass


class Client:
    def __init__(self, server: str | None = None) -> None:
        # Until it is told that the setting is free text, astroquery refuses any address but JPL's.
        Conf.horizons_server.cfgtype = "string"
        self.server: str = server or conf.horizons_server

    def longitudes(self, query: Query) -> list[float]:
        for pause in BACK_OFF:
            try:
                return query.longitudes_in(self._reply(query))
            except (_TransientError, ShortReplyError):
                time.sleep(pause)
        return query.longitudes_in(self._reply(query))

    def _reply(self, query: Query) -> str:
        id_type = "smallbody" if query.target == CHIRON_ID else None
        request = Horizons(id=str(query.target), id_type=id_type, location="500@399", epochs=query.epochs)
        try:
            with conf.set_temp("horizons_server", self.server):
                # astroquery's cache would keep an error that arrives as HTTP 200.
                response = request.ephemerides_async(
                    quantities="31",
                    extra_precision=True,
                    cache=False,
                    optional_settings={"TIME_TYPE": query.time_scale},
                )
        except ValueError as error:
            raise SkyfactsError(f"{self.server} is not a server's address") from error
        except requests.RequestException as error:
            raise _TransientError(f"cannot reach {self.server} ({type(error).__name__})") from error
        if not response.ok:
            failure = _TransientError if response.status_code in _TRANSIENT_STATUSES else SkyfactsError
            raise failure(f"{self.server} answered HTTP {response.status_code}")
        return str(response.text)
