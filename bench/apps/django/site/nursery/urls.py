from django.contrib import admin
from django.urls import path

from .models import Plant

admin.site.register(Plant, list_display=["name", "light", "stock"], list_filter=["light"], search_fields=["name"])

urlpatterns = [path("", admin.site.urls)]
