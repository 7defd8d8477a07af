"""Django's admin, as it comes, with a few groups. Run as a script, it serves on loopback and prints its port."""

import secrets
import subprocess
import sys
from contextlib import contextmanager

USER, PASSWORD = "kestrel", "quagmire-lantern-71"
GROUPS = ("Editors", "Guides", "Mountain guides", "Rangers")
urlpatterns = []


@contextmanager
def django_admin(folder):
    """The admin's address."""
    with subprocess.Popen([sys.executable, "-P", __file__], cwd=folder, stdout=subprocess.PIPE) as server:
        try:
            yield f"http://admin.test:{int(server.stdout.readline())}/admin/"
        finally:
            server.terminate()


def configure():
    import django
    from django.conf import settings

    processors = [
        "django.template.context_processors.request",
        "django.contrib.auth.context_processors.auth",
        "django.contrib.messages.context_processors.messages",
    ]
    apps = ("admin", "auth", "contenttypes", "sessions", "messages", "staticfiles")
    settings.configure(
        ALLOWED_HOSTS=["admin.test"],
        SECRET_KEY=secrets.token_hex(),
        STATIC_URL="/static/",
        ROOT_URLCONF="__main__",
        INSTALLED_APPS=[f"django.contrib.{app}" for app in apps],
        DATABASES={"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": "site.sqlite"}},
        MIDDLEWARE=[
            "django.contrib.sessions.middleware.SessionMiddleware",
            "django.middleware.csrf.CsrfViewMiddleware",
            "django.contrib.auth.middleware.AuthenticationMiddleware",
            "django.contrib.messages.middleware.MessageMiddleware",
        ],
        TEMPLATES=[
            {
                "BACKEND": "django.template.backends.django.DjangoTemplates",
                "APP_DIRS": True,
                "OPTIONS": {"context_processors": processors},
            }
        ],
    )
    django.setup()


def serve():
    from django.contrib import admin
    from django.contrib.auth.models import Group, User
    from django.contrib.staticfiles.handlers import StaticFilesHandler
    from django.core.management import call_command
    from django.core.servers import basehttp
    from django.core.wsgi import get_wsgi_application
    from django.urls import path

    call_command("migrate", verbosity=0)
    # The admin greets by first name, so no page has a reason to show what is typed to sign in.
    User.objects.create_superuser(USER, password=PASSWORD, first_name="Robin")
    Group.objects.bulk_create(Group(name=name) for name in GROUPS)
    urlpatterns.append(path("admin/", admin.site.urls))
    application = StaticFilesHandler(get_wsgi_application())
    basehttp.run("127.0.0.1", 0, application, threading=True, on_bind=lambda port: print(port, flush=True))


if __name__ == "__main__":
    configure()
    serve()
