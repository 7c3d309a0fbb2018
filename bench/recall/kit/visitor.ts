import type { FrameLocator, Page } from "playwright";

const mostSteps = 100;

/** The moves of a person with a mouse and a keyboard. Selectors are Playwright's. */
export class Visitor {
  readonly page: Page;

  constructor(page: Page) {
    this.page = page;
  }

  async pause(milliseconds = 300): Promise<void> {
    await this.page.waitForTimeout(milliseconds);
  }

  async click(selector: string, within: Page | FrameLocator = this.page): Promise<void> {
    await within.locator(selector).first().click();
    await this.pause();
  }

  /** Waits until `selector` is a visible image that has loaded. */
  async see(selector: string): Promise<void> {
    const image = this.page.locator(selector).filter({ visible: true }).first();
    await image.evaluate((element: HTMLImageElement) => element.decode());
  }

  async refuseCookies(): Promise<void> {
    await this.click("text=Reject all");
  }

  /** Opens a lightbox, waits for its image, steps `steps` times with the arrow key, and closes it. */
  async stepThrough(opener: string, image: string, steps: number): Promise<void> {
    await this.click(opener);
    await this.see(image);
    for (let step = 0; step < steps; step++) {
      await this.pause(600);
      await this.page.keyboard.press("ArrowRight");
    }
    await this.pause(600);
    await this.page.keyboard.press("Escape");
    await this.pause(600);
  }

  /** Clicks `times` times, or until the control is gone or disabled. */
  async keepClicking(selector: string, times = mostSteps, within: Page | FrameLocator = this.page): Promise<void> {
    const control = within.locator(selector).first();
    await control.waitFor();
    for (let step = 0; step < times && (await control.isVisible()) && (await control.isEnabled()); step++) {
      await control.click();
      await this.pause(650);
    }
  }

  /** Clicks each match in turn, looks at `image`, and leaves by Escape or by the back button. */
  async openEach(selector: string, image: string, leave: "escape" | "back"): Promise<void> {
    await this.page.locator(selector).first().waitFor();
    for (const item of await this.page.locator(selector).all()) {
      await item.click();
      await this.pause();
      await this.see(image);
      await (leave === "back" ? this.page.goBack() : this.page.keyboard.press("Escape"));
      await this.pause(leave === "back" ? 100 : 500);
    }
  }

  /** Opens each matching link, and on each of those pages the links that match the next selector. */
  async followEach(selector: string, ...deeper: string[]): Promise<void> {
    const addresses = await this.page
      .locator(selector)
      .evaluateAll((links: HTMLAnchorElement[]) => links.map((link) => link.href));
    for (const address of addresses) {
      await this.page.goto(address);
      if (deeper[0]) await this.followEach(deeper[0], ...deeper.slice(1));
    }
  }

  /** Scrolls the page, or a box in it, until it moves no further. */
  async scroll(box = "html", direction: "down" | "right" = "down"): Promise<void> {
    const step = (element: Element, down: boolean) => {
      const before = element.scrollTop + element.scrollLeft;
      element.scrollBy({ top: down ? 400 : 0, left: down ? 0 : 400, behavior: "instant" });
      return element.scrollTop + element.scrollLeft !== before;
    };
    for (let steps = 0, stalls = 0; steps < mostSteps && stalls < 4; steps++) {
      stalls = (await this.page.locator(box).evaluate(step, direction === "down")) ? 0 : stalls + 1;
      await this.pause(120);
    }
  }
}
