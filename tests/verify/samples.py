from generator.verify.api import verify_text


def statuses(page, format="markdown"):
    return [claim.status for claim in verify_text(page, format)]
