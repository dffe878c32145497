"""The parts of a game feed that are read. A feed in progress lacks many of them, so nearly all are optional."""

from datetime import date

from pydantic import BaseModel, ConfigDict, Field
from pydantic.alias_generators import to_camel


class Shape(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, allow_inf_nan=False, coerce_numbers_to_str=True)


class Coded(Shape):
    code: str | None = None


class Person(Shape):
    id: int | None = Field(default=None, ge=0, lt=2**31)
    full_name: str | None = None
    bat_side: Coded = Coded()
    pitch_hand: Coded = Coded()


class Review(Shape):
    review_type: str | None = None
    is_overturned: bool | None = None
    in_progress: bool = False
    challenge_team_id: int | None = None
    player: Person = Person()
    additional_reviews: list["Review"] = []


class Reviewable(Shape):
    review_details: Review = Review()
    additional_reviews: list[Review] = []


class Count(Shape):
    balls: int | None = None
    strikes: int | None = None
    outs: int | None = None


class Coordinates(Shape):
    p_x: float | None = None
    p_z: float | None = None
    x0: float | None = None
    y0: float | None = None
    z0: float | None = None
    vx0: float | None = Field(default=None, alias="vX0")
    vy0: float | None = Field(default=None, alias="vY0")
    vz0: float | None = Field(default=None, alias="vZ0")
    a_x: float | None = None
    a_y: float | None = None
    a_z: float | None = None


class PitchData(Shape):
    start_speed: float | None = None
    extension: float | None = None
    strike_zone_top: float | None = None
    strike_zone_bottom: float | None = None
    coordinates: Coordinates = Coordinates()


class Details(Shape):
    call: Coded | None = None
    type: Coded = Coded()
    event_type: str | None = None
    description: str = ""


class Event(Reviewable):
    index: int | None = None
    type: str | None = None
    is_pitch: bool = False
    details: Details = Details()
    count: Count = Count()
    pitch_data: PitchData | None = None
    play_id: str | None = None
    player: Person = Person()
    replaced_player: Person = Person()
    position: Coded = Coded()
    base: int | None = None

    @property
    def is_numbered(self) -> bool:
        """Savant numbers automatic balls and strikes as pitches. The feed's own `pitchNumber` does not."""
        return self.is_pitch or (self.type == "no_pitch" and self.details.call not in (None, Coded(code="N")))


class Movement(Shape):
    start: str | None = None
    end: str | None = None
    is_out: bool | None = None


class RunnerDetails(Shape):
    runner: Person = Person()
    play_index: int | None = None


class Runner(Shape):
    movement: Movement = Movement()
    details: RunnerDetails = RunnerDetails()


class About(Shape):
    at_bat_index: int
    is_top_inning: bool
    inning: int | None = None
    is_complete: bool = True


class Result(Shape):
    event_type: str | None = None
    description: str | None = None
    home_score: int | None = None
    away_score: int | None = None


class Matchup(Shape):
    batter: Person = Person()
    pitcher: Person = Person()
    bat_side: Coded = Coded()
    pitch_hand: Coded = Coded()


class Play(Reviewable):
    about: About
    result: Result = Result()
    matchup: Matchup = Matchup()
    play_events: list[Event] = []
    runners: list[Runner] = []


class Plays(Shape):
    all_plays: list[Play]


class Official(Shape):
    official: Person
    official_type: str


class BoxPlayer(Shape):
    person: Person
    all_positions: list[Coded] = []
    batting_order: str = ""


class Side(Shape):
    """One club's entry, in whichever part of the feed."""

    id: int | None = None
    name: str | None = None
    abbreviation: str | None = None
    sport: Person = Person()
    runs: int | None = None
    players: dict[str, BoxPlayer] = {}
    pitchers: list[int] = []
    used_successful: int = 0
    used_failed: int = 0


class Sides(Shape):
    home: Side = Side()
    away: Side = Side()

    def of(self, is_home: bool) -> Side:
        return self.home if is_home else self.away


class Boxscore(Shape):
    teams: Sides = Sides()
    officials: list[Official] = []


class Linescore(Shape):
    current_inning: int | None = None
    scheduled_innings: int = 9
    teams: Sides = Sides()


class LiveData(Shape):
    plays: Plays
    boxscore: Boxscore = Boxscore()
    linescore: Linescore = Linescore()


class Game(Shape):
    pk: int | None = Field(default=None, ge=0, lt=2**31)
    type: str | None = None
    double_header: str = "N"
    game_number: int | None = Field(default=None, ge=1, le=2)


class Dates(Shape):
    official_date: date | None = None
    resumed_from_date: date | None = None


class Status(Shape):
    coded_game_state: str | None = None
    detailed_state: str = ""


class Venue(Shape):
    name: str | None = None


class GameData(Shape):
    game: Game = Game()
    datetime: Dates = Dates()
    status: Status = Status()
    teams: Sides
    venue: Venue = Venue()
    players: dict[str, Person] = {}
    abs_challenges: Sides | None = None


class Feed(Shape):
    game_data: GameData
    live_data: LiveData

    @property
    def plays(self) -> list[Play]:
        return self.live_data.plays.all_plays
