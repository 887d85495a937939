"""Libraries that people call by a name of their own, and the packages that each name means."""

from typing import NamedTuple

from claimdesk.checks.drift.requirements import fold


class Library(NamedTuple):
    manifests: tuple[str, ...]
    packages: tuple[str, ...]
    """Folded. The first that the project has gives the version."""


_LISTED = {
    ("package.json",): """
        React; React Router=react-router,react-router-dom; React Native; Next.js=next,nextjs;
        Vue; Nuxt; Svelte; SvelteKit=@sveltejs/kit; Angular=@angular/core; Astro; Gatsby;
        Express; Fastify; Koa; Hono; NestJS=@nestjs/core; Electron; Vite; Webpack; Rollup;
        esbuild; Jest; Vitest; Mocha; Cypress; Puppeteer; Storybook; ESLint; Prettier;
        Biome=@biomejs/biome; TypeScript; Tailwind=tailwindcss; Tailwind CSS; Redux;
        Redux Toolkit=@reduxjs/toolkit; Zustand; Jotai; MobX; Recoil; Pinia; Vuex; SWR; Axios;
        Lodash; Zod; Yup; Joi; Formik; Prisma; React Hook Form; Drizzle=drizzle-orm;
        Drizzle ORM; TypeORM; Sequelize; Mongoose; Knex;
        React Query=@tanstack/react-query,react-query; TanStack Query=@tanstack/react-query;
        Material UI=@mui/material; MUI=@mui/material; Chakra UI=@chakra-ui/react;
        Ant Design=antd; styled-components; Framer Motion=framer-motion,motion;
        NextAuth=next-auth; Winston; Pino; Husky; Turborepo=turbo; Lerna; Socket.IO;
        tRPC=@trpc/server; Element Plus""",
    ("pyproject.toml", "requirements.txt", "Pipfile", "setup.py"): """
        Django; Flask; FastAPI; SQLAlchemy; SQLModel; Alembic; Pydantic; Celery; Typer; Streamlit;
        pandas; Polars; NumPy; PyTorch=torch; TensorFlow; httpx; aiohttp; Loguru; structlog; Beanie;
        LangChain; Marshmallow; Scrapy; Jinja2""",
    ("go.mod",): "Gin; GORM; Cobra; Viper; Logrus; Zerolog; Testify; Bubble Tea=bubbletea",
    ("Cargo.toml",): "Tokio; Axum; Actix=actix-web; Serde; SQLx; Diesel; Tauri; reqwest; SeaORM",
    ("Gemfile",): "Rails; Ruby on Rails=rails; Sinatra; Sidekiq; RSpec=rspec,rspec-rails; Devise",
    ("composer.json",): """
        Laravel=laravel/framework; Symfony=symfony/framework-bundle; Livewire; PHPUnit; Pest""",
    ("pom.xml", "build.gradle", "build.gradle.kts"): """
        Spring Boot=spring-boot-starter-parent,org.springframework.boot; Lombok; Quarkus; Ktor""",
    (): "PostgreSQL=postgres; Postgres; MongoDB=mongo; MySQL; MariaDB; Redis; Elasticsearch",
}
LIBRARIES = {
    name: Library(manifests, tuple(map(fold, (packages or name).split(","))))
    for manifests, listed in _LISTED.items()
    for name, _, packages in (entry.strip().partition("=") for entry in listed.split(";"))
}
"""By the name as it is spelt in prose. One with no manifests runs as a container image."""
# Plain words, which mean the library only when they are marked as code.
IN_CODE_ONLY = {
    name: Library(manifests, (name,))
    for manifests, names in {
        ("package.json",): "moment dayjs chalk commander yargs got",
        ("pyproject.toml", "requirements.txt"): "requests click attrs arrow pendulum",
    }.items()
    for name in names.split()
}
BY_FOLDED_NAME = {fold(name): library for name, library in LIBRARIES.items()}
# By folded name, the packages that bring a library along without a manifest's asking for it.
BROUGHT_BY = {
    "esbuild": ("vite", "vitest", "tsup", "tsx", "wrangler"),
    "rollup": ("vite", "tsup"),
    "webpack": ("next", "reactscripts"),
    "jest": ("reactscripts",),
    "vite": ("nuxt", "astro"),
    "vue": ("nuxt",),
    "express": ("@nestjs/platformexpress",),
    "pydantic": ("fastapi", "sqlmodel"),
    "sqlalchemy": ("sqlmodel",),
    "jinja2": ("flask",),
    "numpy": ("pandas", "torch"),
    "tokio": ("tauri",),
}
