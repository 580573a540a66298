"""A person at the pages, who finds things by the words on the screen."""

from playwright.sync_api import expect

from tests.conftest import PASSWORD

# Polls come every two seconds, and real workers may be slow to start.
expect.set_options(timeout=60_000)


class Visitor:
    def __init__(self, page, address):
        self.page = page
        self.address = address
        self.console_errors = []
        page.on("console", lambda message: message.type == "error" and self.console_errors.append(message.text))
        page.on("pageerror", lambda error: self.console_errors.append(str(error)))

    @property
    def main(self):
        return self.page.get_by_role("main")

    @property
    def dialog(self):
        return self.page.get_by_role("dialog").and_(self.page.locator("[aria-modal=true]")).last

    @property
    def heading(self):
        """The line of the page's title, with its status and its actions."""
        return self.page.locator("header", has=self.page.get_by_role("heading", level=1))

    def open(self, path):
        self.page.goto(self.address + path)

    def log_in(self, username):
        self.page.get_by_label("Login", exact=True).fill(username)
        self.page.get_by_label("Password", exact=True).fill(PASSWORD)
        self.page.keyboard.press("Enter")
        expect(self.page.get_by_label("Password", exact=True)).to_be_hidden()

    def follow(self, link):
        self.page.get_by_role("link", name=link, exact=True).first.click()

    def region(self, name):
        return self.page.get_by_role("region", name=name, exact=True)

    def row(self, text):
        return self.page.get_by_role("row").filter(has_text=text)

    def step(self, text):
        """An entry of an order's next steps."""
        return self.page.get_by_role("listitem").filter(has_text=text)

    def press(self, button, within=None):
        (within or self.page).get_by_role("button", name=button, exact=True).first.click()

    def choose(self, field, option):
        self.dialog.locator(".el-form-item", has=self.page.get_by_label(field, exact=True)).locator(
            ".el-select"
        ).click()
        self.page.get_by_role("option", name=option).click()

    def type_in(self, field, text):
        """Then click beside it, which closes any calendar or list of choices."""
        self.dialog.get_by_label(field).fill(text)
        self.click_aside()

    def click_aside(self):
        self.dialog.get_by_role("heading").click()

    def attach(self, content):
        file = {"name": "upload.csv", "mimeType": "text/csv", "buffer": content}
        self.dialog.get_by_label("File", exact=True).set_input_files(file)

    def search(self, text):
        box = self.main.get_by_role("textbox").first
        box.fill(text)
        box.press("Enter")

    def give_reason(self, reason):
        self.dialog.get_by_label("Reason").fill(reason)

    def confirm(self):
        self.press("Confirm", self.dialog)
        expect(self.page.get_by_role("dialog")).to_have_count(0)

    def act(self, button, within=None, *, shows=(), reason=None):
        """Open an action, see that its dialog shows these texts, and confirm it."""
        self.press(button, within)
        for text in shows:
            expect(self.dialog.get_by_text(text, exact=True)).to_be_visible()
        if reason:
            self.give_reason(reason)
        self.confirm()

    def forgive_failed_requests(self):
        """Chromium logs each refused or broken request itself; a test that causes one says so."""
        self.console_errors[:] = [text for text in self.console_errors if "Failed to load resource" not in text]
