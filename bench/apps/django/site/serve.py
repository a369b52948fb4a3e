"""Serves Django's admin site on file descriptor 3, from a new database at the path given."""

import logging
import os
import secrets
import socket
import sys
import warnings
from pathlib import Path

import waitress
from django.conf import settings
from django.core.management import call_command
from django.core.wsgi import get_wsgi_application

database = Path(sys.argv[1])
database.unlink(missing_ok=True)
warnings.filterwarnings("ignore", "No directory at")
logging.getLogger("waitress.queue").setLevel(logging.ERROR)

settings.configure(
    SECRET_KEY=secrets.token_hex(),
    ALLOWED_HOSTS=["127.0.0.1"],
    ROOT_URLCONF="nursery.urls",
    STATIC_URL="/static/",
    WHITENOISE_USE_FINDERS=True,
    DEFAULT_AUTO_FIELD="django.db.models.AutoField",
    # The default hasher is slow on purpose, and would be most of what is measured.
    PASSWORD_HASHERS=["django.contrib.auth.hashers.MD5PasswordHasher"],
    DATABASES={"default": {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": database,
        "OPTIONS": {"timeout": 30, "transaction_mode": "IMMEDIATE", "init_command": "PRAGMA synchronous=OFF"},
    }},
    INSTALLED_APPS=["nursery"] + [
        f"django.contrib.{name}" for name in ["admin", "auth", "contenttypes", "sessions", "messages", "staticfiles"]
    ],
    MIDDLEWARE=[
        "whitenoise.middleware.WhiteNoiseMiddleware",
        "django.contrib.sessions.middleware.SessionMiddleware",
        "django.middleware.csrf.CsrfViewMiddleware",
        "django.contrib.auth.middleware.AuthenticationMiddleware",
        "django.contrib.messages.middleware.MessageMiddleware",
    ],
    TEMPLATES=[{
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {"context_processors": [
            "django.template.context_processors.request",
            "django.contrib.auth.context_processors.auth",
            "django.contrib.messages.context_processors.messages",
        ]},
    }],
)
application = get_wsgi_application()


def seed():
    # Models can be imported only once Django is set up.
    from django.contrib.auth.models import User
    from nursery.models import Plant

    call_command("migrate", run_syncdb=True, verbosity=0)
    User.objects.create_superuser(os.environ["STAGING_EMAIL"], password=os.environ["STAGING_PASSWORD"])
    Plant.objects.bulk_create(
        Plant(name=f"{name} {number}", light=light, stock=number)
        for name, light in [("Fern", "shade"), ("Sage", "sun")]
        for number in range(10, 40)
    )


seed()
waitress.serve(application, sockets=[socket.socket(fileno=3)])
