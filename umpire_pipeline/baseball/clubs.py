"""The 30 clubs: Savant's code, the name, and the codes that other sites and older exports use."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Club:
    code: str
    place: str
    nickname: str
    also: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return f"{self.place} {self.nickname}".strip()


CLUBS = (
    Club("ATH", "", "Athletics", ("OAK", "Oakland Athletics", "A's")),
    Club("ATL", "Atlanta", "Braves"),
    Club("AZ", "Arizona", "Diamondbacks", ("ARI", "D-backs")),
    Club("BAL", "Baltimore", "Orioles"),
    Club("BOS", "Boston", "Red Sox"),
    Club("CHC", "Chicago", "Cubs", ("CHN",)),
    Club("CIN", "Cincinnati", "Reds"),
    Club("CLE", "Cleveland", "Guardians", ("Cleveland Indians", "Indians")),
    Club("COL", "Colorado", "Rockies"),
    Club("CWS", "Chicago", "White Sox", ("CHW", "CHA")),
    Club("DET", "Detroit", "Tigers"),
    Club("HOU", "Houston", "Astros"),
    Club("KC", "Kansas City", "Royals", ("KCR", "KCA")),
    Club("LAA", "Los Angeles", "Angels", ("ANA",)),
    Club("LAD", "Los Angeles", "Dodgers", ("LA", "LAN")),
    Club("MIA", "Miami", "Marlins", ("FLA",)),
    Club("MIL", "Milwaukee", "Brewers"),
    Club("MIN", "Minnesota", "Twins"),
    Club("NYM", "New York", "Mets", ("NYN",)),
    Club("NYY", "New York", "Yankees", ("NYA",)),
    Club("PHI", "Philadelphia", "Phillies"),
    Club("PIT", "Pittsburgh", "Pirates"),
    Club("SD", "San Diego", "Padres", ("SDP", "SDN")),
    Club("SEA", "Seattle", "Mariners"),
    Club("SF", "San Francisco", "Giants", ("SFG", "SFN")),
    Club("STL", "St. Louis", "Cardinals", ("SLN",)),
    Club("TB", "Tampa Bay", "Rays", ("TBR", "TBA")),
    Club("TEX", "Texas", "Rangers"),
    Club("TOR", "Toronto", "Blue Jays"),
    Club("WSH", "Washington", "Nationals", ("WSN", "WAS")),
)

# Each spelling, in capitals, with the club's code.
CODES = {said.upper(): club.code for club in CLUBS for said in (club.code, club.name, club.nickname, *club.also)}


_BY_CODE = {club.code: club for club in CLUBS}


def nickname(code: str | None, season: int) -> str:
    """As it was that season. Empty for a code of no club."""
    if code == "CLE" and season < 2022:
        return "Indians"
    return _BY_CODE[CODES[code]].nickname if code in CODES else ""


def club_of(code: str) -> str:
    """One code for all of a club's. A code of no club stands for itself."""
    return CODES.get(code, code)


def full_name(code: str, season: int) -> str:
    """As it was that season, or the code if it is no club's."""
    return f"{_BY_CODE[CODES[code]].place} {nickname(code, season)}".strip() if code in CODES else code


def spellings(code: str) -> list[str]:
    """All that users may call the team of this code."""
    club = _BY_CODE.get(CODES.get(code, ""))
    if not club:
        return [code]
    initials = "".join(word[0] for word in club.place.split())
    by_initials = [f"{initials} {club.nickname}"] if len(initials) > 1 else []
    # In a file LA is the Dodgers, but a user may mean the Angels.
    return [club.name, club.nickname, club.code, *by_initials, *(other for other in club.also if other != "LA")]
