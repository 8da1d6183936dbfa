"""The deal that each job stands for."""

from dataclasses import dataclass

from ..formats.deals.writing import cards_text
from ..formats.results.result_file import Job
from ..formats.results.rows import Row
from ..games.deal import Deal, numbered_deal
from ..games.result import deal_fields


@dataclass(frozen=True)
class JobDealer:
    """Deals jobs. The shuffle applies to seeds only."""

    shuffle: str

    def deal_of(self, job: Job) -> Deal:
        return job[1] or numbered_deal(job[0], shuffle=self.shuffle, rules=job[2])

    def name_of(self, job: Job) -> str:
        return f"the deal on line {job[0]}" if job[1] else self.deal_of(job).name

    def identity(self, job: Job) -> Row:
        """The fields by which a row is known to be this job's."""
        key, deal, _ = job
        return deal_fields(self.deal_of(job)) | ({"line": key, "deal": cards_text(deal)} if deal else {})

    def origin(self, job: Job) -> Row:
        """The fields that only the row of a deal from a file has."""
        return self.identity(job) | {"title": job[1].title} if job[1] else {}
