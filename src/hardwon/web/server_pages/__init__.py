"""The pages that only a server has: who gets in, how they reach it, and its backups."""

from fastapi import APIRouter

from hardwon.web.server_pages import backups, discord, network, people, table_link

router = APIRouter(include_in_schema=False)
for _module in (people, table_link, network, backups, discord):
    router.include_router(_module.router)
