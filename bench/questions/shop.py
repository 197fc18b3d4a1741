"""A django-oscar shop in the working folder: `shop.py fill <products.csv>`, then `shop.py runserver`."""
import csv
import sys
from decimal import Decimal

import django
import oscar
import oscar.defaults
from django.conf import settings
from django.core.management import call_command, execute_from_command_line

settings.configure(
    **{name: value for name, value in vars(oscar.defaults).items() if name.isupper()},
    DEBUG=True,
    SECRET_KEY='benchmark',
    SITE_ID=1,
    ROOT_URLCONF=__name__,
    STATIC_URL='/static/',
    MEDIA_ROOT='media',
    MEDIA_URL='/media/',
    INSTALLED_APPS=[*oscar.INSTALLED_APPS, 'sorl.thumbnail'],
    DATABASES={'default': {'ENGINE': 'django.db.backends.sqlite3', 'NAME': 'shop.db'}},
    HAYSTACK_CONNECTIONS={'default': {'ENGINE': 'haystack.backends.whoosh_backend.WhooshEngine', 'PATH': 'index'}},
    MIDDLEWARE=[
        'django.contrib.sessions.middleware.SessionMiddleware',
        'django.middleware.csrf.CsrfViewMiddleware',
        'django.contrib.auth.middleware.AuthenticationMiddleware',
        'django.contrib.messages.middleware.MessageMiddleware',
        'oscar.apps.basket.middleware.BasketMiddleware',
    ],
    TEMPLATES=[{
        'BACKEND': 'django.template.backends.django.DjangoTemplates',
        'APP_DIRS': True,
        'OPTIONS': {'context_processors': [
            'django.template.context_processors.request',
            'django.contrib.auth.context_processors.auth',
            'django.contrib.messages.context_processors.messages',
            'oscar.apps.search.context_processors.search_form',
            'oscar.core.context_processors.metadata',
        ]},
    }],
    # Making the tables at once is many times as fast as replaying their history.
    MIGRATION_MODULES=type('Unmigrated', (), {'__contains__': lambda *_: True, '__getitem__': lambda *_: None})(),
)
django.setup()

from django.apps import apps
from django.urls import include, path
from oscar.apps.catalogue.categories import create_from_breadcrumbs
from oscar.apps.catalogue.models import Product, ProductClass
from oscar.apps.partner.models import Partner

urlpatterns = [path('', include(apps.get_app_config('oscar').urls[0]))]


def fill(file):
    """A row without a name is a further variant of the product above it."""
    call_command('migrate', run_syncdb=True)
    goods, partner = ProductClass.objects.create(name='Goods'), Partner.objects.create(name='Warehouse')
    for padded in csv.DictReader(open(file, encoding='utf8'), skipinitialspace=True):
        row = {key.strip(): value.strip() for key, value in padded.items()}
        variant = row['optionValues'].replace('|', ' ')
        if row['name']:
            product = Product.objects.create(
                title=row['name'], description=row['description'], product_class=goods,
                structure='parent' if variant else 'standalone')
            names = [facet[9:] for facet in row['facets'].split('|') if facet.startswith('category:')]
            product.categories.add(create_from_breadcrumbs(' > '.join(names)))
        sold = product.children.create(title=f'{product.title} {variant}', structure='child') if variant else product
        sold.stockrecords.create(
            partner=partner, partner_sku=sold.pk, price=Decimal(row['price']), num_in_stock=int(row['stockOnHand']))
    call_command('rebuild_index', interactive=False)


if sys.argv[1] == 'fill':
    fill(sys.argv[2])
else:
    execute_from_command_line()
