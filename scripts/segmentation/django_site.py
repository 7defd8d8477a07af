"""One site with the Oscar shop, Django's admin and Wagtail's admin, where every visitor is signed in.

Run by `applications.py`, in the applications' own environment: `python django_site.py PORT`.
"""

import secrets
import sys
from pathlib import Path

import django
import oscar
from django.conf import settings
from django.core.management import call_command
from oscar import defaults

PRODUCTS = ["Ridge Runner", "Fell Racer", "Bog Trotter", "Scree Glider", "Moor Walker", "Tarn Jumper", "Crag Hopper"]
WAGTAIL = ["wagtail.users", "wagtail.documents", "wagtail.images", "wagtail.search", "wagtail.admin", "wagtail"]
urlpatterns = []


def signed_in(respond):
    from django.contrib.auth.models import User
    from django.utils import translation

    def middleware(request):
        request.user = User.objects.get(username="visitor0")
        with translation.override(request.GET.get("language", "en")):
            return respond(request)

    return middleware


def configure() -> None:
    processors = [
        "django.template.context_processors.request",
        "django.template.context_processors.i18n",
        "django.contrib.auth.context_processors.auth",
        "django.contrib.messages.context_processors.messages",
        "oscar.apps.search.context_processors.search_form",
        "oscar.core.context_processors.metadata",
    ]
    settings.configure(
        **{name: value for name, value in vars(defaults).items() if name.isupper()},
        DEBUG=True,
        SECRET_KEY=secrets.token_hex(),
        SITE_ID=1,
        STATIC_URL="/static/",
        MEDIA_URL="/media/",
        MEDIA_ROOT="media",
        ROOT_URLCONF="__main__",
        WAGTAIL_SITE_NAME="Trail",
        WAGTAIL_ENABLE_UPDATE_CHECK=False,
        WAGTAIL_GRAVATAR_PROVIDER_URL=None,
        WAGTAILADMIN_BASE_URL="http://127.0.0.1",
        INSTALLED_APPS=[*oscar.INSTALLED_APPS, "sorl.thumbnail", *WAGTAIL, "taggit"],
        DATABASES={"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": "site.sqlite"}},
        HAYSTACK_CONNECTIONS={"default": {"ENGINE": "haystack.backends.whoosh_backend.WhooshEngine", "PATH": "index"}},
        MIDDLEWARE=[
            "django.contrib.sessions.middleware.SessionMiddleware",
            "django.contrib.auth.middleware.AuthenticationMiddleware",
            "__main__.signed_in",
            "django.contrib.messages.middleware.MessageMiddleware",
            "oscar.apps.basket.middleware.BasketMiddleware",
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


def stock() -> None:
    from django.contrib.auth.models import User
    from oscar.apps.catalogue.models import Category, Product, ProductClass
    from oscar.apps.partner.models import Partner

    call_command("migrate", verbosity=0)
    for number in range(12):
        User.objects.create_superuser(f"visitor{number}", f"visitor{number}@example.org")
    kind, partner = ProductClass.objects.create(name="Shoe"), Partner.objects.create(name="Depot")
    categories = [Category.add_root(name=name) for name in ("Trail shoes", "Boots")]
    for number, title in enumerate(PRODUCTS):
        description = f"<p>The {title} grips wet rock and drains quickly.</p>" * (number + 1)
        product = Product.objects.create(title=title, description=description, upc=f"T{number}", product_class=kind)
        product.categories.add(categories[number % 2])
        product.stockrecords.create(partner=partner, partner_sku=product.upc, price=80 + number, num_in_stock=5)
    call_command("rebuild_index", interactive=False, verbosity=0)


def main() -> None:
    configure()
    from django.apps import apps
    from django.conf.urls.static import static
    from django.contrib import admin
    from django.urls import include, path

    urlpatterns.extend(static("/media/", document_root="media"))
    urlpatterns.extend([path("admin/", admin.site.urls), path("cms/", include("wagtail.admin.urls"))])
    urlpatterns.append(path("i18n/", include("django.conf.urls.i18n")))
    urlpatterns.append(path("", include(apps.get_app_config("oscar").urls[0])))
    if not Path("site.sqlite").exists():
        stock()
    call_command("runserver", f"127.0.0.1:{sys.argv[1]}", use_reloader=False)


if __name__ == "__main__":
    main()
