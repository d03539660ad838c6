"""The JSON API. Each module has a function `routes(settings, queues)`, which `app.py` lists."""
