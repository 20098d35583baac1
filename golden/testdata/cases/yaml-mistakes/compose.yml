services:
  web: {image: nginx}
