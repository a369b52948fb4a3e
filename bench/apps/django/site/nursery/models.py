from django.db import models


class Plant(models.Model):
    name = models.CharField(max_length=60)
    light = models.CharField(max_length=10, default="sun", choices={"sun": "Sun", "shade": "Shade"})
    stock = models.PositiveIntegerField(default=0)

    def __str__(self):
        return self.name
